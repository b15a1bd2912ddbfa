import sqlite3
from contextlib import closing

import pytest
import stripe

from mallbots_cards.disputes import Dispute
from mallbots_cards.ledger import Ledger


@pytest.fixture
def events(server, connect):
    return connect().events


def history(events, **params):
    listed = events.list({"limit": 2, **params}).auto_paging_iter()
    return [(event.type, event.data.object.status) for event in listed][::-1]


def test_each_change_leaves_an_event_with_the_object_as_it_was(
    events, intents, refunds, controls, create
):
    intent = create().id
    for _ in range(2):
        with pytest.raises(stripe.CardError):
            intents.confirm(intent, {"payment_method": "pm_card_visa_chargeDeclined"})
    intents.confirm(intent, {"payment_method": "pm_card_threeDSecure2Required"})
    controls.post(f"/payment_intents/{intent}/authenticate")
    for _ in range(2):
        intents.capture(intent, options={"idempotency_key": "once"})
    refund = refunds.create({"payment_intent": intent}).id
    controls.post(f"/refunds/{refund}/settle", json={"succeeded": False})
    dispute = controls.post(f"/payment_intents/{intent}/dispute").json()["id"]
    controls.post(f"/disputes/{dispute}/close", json={"won": False})
    intents.cancel(create().id)

    assert history(events) == [
        ("payment_intent.payment_failed", "requires_payment_method"),
        ("payment_intent.payment_failed", "requires_payment_method"),
        ("payment_intent.requires_action", "requires_action"),
        ("payment_intent.amount_capturable_updated", "requires_capture"),
        ("payment_intent.succeeded", "succeeded"),
        ("refund.created", "succeeded"),
        ("refund.updated", "failed"),
        ("refund.failed", "failed"),
        ("charge.dispute.created", "needs_response"),
        ("charge.dispute.funds_withdrawn", "needs_response"),
        ("charge.dispute.closed", "lost"),
        ("payment_intent.canceled", "canceled"),
    ]


def test_events_are_filtered_by_time_and_type(events, intents, refunds, hold, clock, controls, url):
    clock.advance(seconds=5)
    intents.capture(hold)
    refunds.create({"payment_intent": hold})

    assert len(history(events, created={"gte": int(clock.now)})) == 2
    assert len(history(events, created={"lt": int(clock.now)})) == 1
    assert history(events, types=["refund.created"]) == [("refund.created", "succeeded")]
    both = controls.get(f"{url}/v1/events?types[]=refund.created&types[]=payment_intent.succeeded")
    assert len(both.json()["data"]) == 2
    assert events.retrieve(both.json()["data"][0]["id"]).type == "refund.created"


def test_a_hold_that_nobody_reads_lapses_with_one_event(events, hold, clock):
    clock.advance(days=7)

    for _ in range(2):
        assert history(events)[1:] == [("payment_intent.canceled", "canceled")]


def test_a_ledger_from_before_events_and_disputes_opens(tmp_path, intents, hold, clock):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as old, old:
        old.execute(
            "CREATE TABLE intents (position INTEGER PRIMARY KEY, id TEXT UNIQUE, body TEXT)"
        )
        old.execute("INSERT INTO intents VALUES (1, ?, ?)", (hold, str(intents.retrieve(hold))))
    clock.advance(days=7)

    with closing(Ledger(tmp_path / "old.sqlite")) as ledger:
        ledger.lapse_holds(int(clock.now))

        assert ledger.page(Dispute, hold) == []
        assert [e.type for e in ledger.events([], 0, 2**40, None, 9)] == ["payment_intent.canceled"]
