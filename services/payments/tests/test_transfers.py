import json

import pytest

from tests.support.restoring import recover
from tests.support.rig import REPLIES

PAYOUT = {
    "payout_id": "payout",
    "store_id": "a",
    "account": "acct_a",
    "amount": 843,
    "currency": "USD",
}


def ask(rig, **changes):
    type_ = "mallbots.payments.transfer-payout.v1"
    rig.handle(rig.envelope("mallbots.payments.commands", type_, PAYOUT | changes))


def settle(rig):
    for _ in range(5):
        rig.pass_time(minutes=1)


def replies(rig):
    rows = rig.sql("SELECT payload FROM outbox WHERE topic = :t ORDER BY position", t=REPLIES)
    return [json.loads(row["payload"]) for row in rows]


@pytest.mark.parametrize("fault", [None, "fail", "fail_after", "drop", "rate_limit"])
def test_a_store_is_paid_once_and_the_reply_waits_for_the_processor(payments, cards, fault):
    cards.top_up(5000)
    if fault:
        cards.fail("transfer", fault)
    for _ in range(2):
        ask(payments)
    assert replies(payments) == []

    settle(payments)
    ask(payments)

    [transfer] = cards.transfers()
    assert (transfer["amount"], transfer["destination"]) == (843, "acct_a")
    assert [reply["data"] for reply in replies(payments)] == [{"transfer_id": transfer["id"]}] * 2


@pytest.mark.parametrize(
    ("changes", "code"),
    [({"amount": 1001}, "balance_insufficient"), ({"account": "acct_missing"}, "resource_missing")],
)
def test_a_refusal_is_final_even_after_a_restore(
    payments, cards, back_up, cards_settings, changes, code
):
    backup = back_up(payments)
    cards.top_up(1000)
    ask(payments, **changes)
    settle(payments)
    [reply] = replies(payments)
    assert reply["reason"] == "transfer_refused"
    assert code in reply["detail"]

    cards.top_up(1000)
    restored = backup.restore(**cards_settings)
    recover(restored)
    ask(restored, **changes)
    assert (replies(restored)[-1], cards.transfers()) == (reply, [])


def test_a_transfer_that_payments_has_forgotten_is_found_and_not_made_again(payments, cards):
    cards.top_up(5000)
    cards.fail("transfer", "fail")
    ask(payments)
    settle(payments)
    # The key that it would send now has a 500 kept under it, and the next may have expired.
    payments.sql("UPDATE transfers SET status = 'pending', spent_keys = 9, due_at = now()")
    settle(payments)

    assert len(cards.transfers()) == 1


def test_a_failing_transfer_is_listed_with_its_store_and_its_cause_after_every_try(payments, cards):
    admin = payments.as_("admin", "admin")
    for _ in range(3):
        cards.fail("transfer", "fail")
    ask(payments)

    for tries in range(1, 5):
        payments.pass_time(seconds=4 * tries)
        [call] = admin.get("/ops/payments/owed-calls").json()["items"]
        assert (call["tries"], call["about"]["store_id"]) == (tries, "a")
        assert "500" in call["last_error"]
