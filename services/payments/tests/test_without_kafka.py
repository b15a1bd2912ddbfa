"""What the processor remembers of refunds, transfers and erasures, when nothing else does."""

from datetime import UTC, datetime

import pytest
import stripe

from mallbots_mall.lines import PricedGoods
from mallbots_payments.domain.refund import Refund
from mallbots_payments.processor import refund_terms
from services.payments.tests.test_transfers import ask, replies, settle
from tests.support.by_hand import post_to_processor
from tests.support.restoring import recover, resume


@pytest.fixture
def settings(cards_settings):
    return cards_settings | {"stripe_background_rate": 1000}


@pytest.mark.parametrize(("count", "kept"), [(200, 200), (400, 0)])
def test_a_returns_lines_stay_within_what_the_processor_keeps(count, kept):
    goods = tuple(PricedGoods(f"{n:036}", f"{n:036}", 1, 1) for n in range(count))
    made = Refund(
        "id", "o", "c", "pi", 1, "USD", "Ada", datetime.now(UTC), made_by="s", lines=goods
    )

    metadata = refund_terms.as_metadata(made)

    assert len(metadata) <= 50
    assert max(map(len, metadata.values())) <= 500
    assert "Ada" not in str(metadata)
    assert len(refund_terms.from_metadata(metadata).lines) == kept


def test_a_transfer_that_was_refused_and_then_paid_by_a_later_payout_is_not_tried_again(
    payments, cards, back_up, settings
):
    ask(payments, payout_id="refused")
    backup = back_up(payments)
    cards.fail("transfer", "refuse", code="transfers_not_allowed")
    settle(payments)
    ask(payments, payout_id="later")
    settle(payments)

    restored = backup.restore(wiped=True, **settings)
    # The processor keeps a refusal under its key for only a day.
    restored.sql("UPDATE transfers SET spent_keys = 1")
    recover(restored)
    resume(restored)
    settle(restored)

    assert [each["transfer_group"] for each in cards.transfers()] == ["later"]
    assert [reply["reason"] for reply in replies(restored)] == ["transfer_refused"]


def test_a_transfer_that_waits_is_named_and_can_be_cancelled_before_the_resume(
    payments, cards, back_up, settings
):
    cards.empty()
    ask(payments)
    settle(payments)
    restored = back_up(payments).restore(wiped=True, **settings)
    cards.top_up(5000)

    assert "cancel it again" in recover(restored)["payout payout"]
    restored.as_("admin", "admin").post("/payments/transfers/payout/cancel").raise_for_status()
    resume(restored)
    settle(restored)

    assert cards.transfers() == []


def test_a_transfer_whose_key_an_earlier_release_has_used_is_still_made(payments, cards):
    cards.top_up(5000)
    form = {"amount": 1, "currency": "usd", "destination": "acct_a"}
    post_to_processor(
        payments, "/v1/transfers", data=form, headers={"Idempotency-Key": "payout:transfer:0"}
    )

    ask(payments)
    settle(payments)

    assert [each["amount"] for each in cards.transfers()] == [843, 1]


def test_an_erasure_is_recorded_through_an_outage_and_is_owed_meanwhile(payments, admin, cards):
    cards.fail("customer", "refuse", code="forbidden")
    for version, name in (1, "Ada"), (2, None), (2, None):
        payments.event("customers", "customer.changed", id="ada", name=name, version=version)
    payments.pass_time()
    [owed] = admin.get("/ops/payments/owed-calls").json()["items"]

    settle(payments)

    assert owed["kind"] == "erasure"
    assert admin.get("/ops/payments/owed-calls").json()["items"] == []
    recorded = admin.get("/payments/remembered/erasures").json()["items"]
    assert recorded == [{"customer_id": "ada", "version": 2}]


def test_a_key_that_may_not_record_erasures_holds_up_no_other_call(
    payments, customer, cards, monkeypatch
):
    def forbid(*_):
        raise stripe.PermissionError("The key lacks rak_customer_write.", http_status=403)

    monkeypatch.setattr(stripe.CustomerService, "create", forbid)
    hold = customer.hold()
    for id_ in "12345":
        payments.event("customers", "customer.erased", id=id_, name=None, version=2)
    payments.pass_time()

    customer.http.post(f"/payments/{hold}/release")
    payments.pass_time()

    assert cards.statuses(hold) == ["canceled"]
