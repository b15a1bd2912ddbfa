import json

import pytest

from mallbots_payments.processor.client import Processor
from services.payments.tests.conftest import published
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
    [
        ({"account": "acct_abroad"}, "transfers_not_allowed"),
        ({"account": "acct_missing"}, "resource_missing"),
    ],
)
def test_a_refusal_is_final_even_after_a_restore(
    payments, cards, back_up, cards_settings, changes, code
):
    backup = back_up(payments)
    cards.control("accounts/acct_abroad", country="BR")
    ask(payments, **changes)
    settle(payments)
    [reply] = replies(payments)
    assert reply["reason"] == "transfer_refused"
    assert code in reply["detail"]

    cards.control("accounts/acct_abroad", country="US")
    restored = backup.restore(**cards_settings)
    recover(restored)
    ask(restored, **changes)
    assert (replies(restored)[-1], cards.transfers()) == (reply, [])


def test_a_transfer_that_payments_has_forgotten_is_found_and_not_made_again(payments, cards):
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


def owed(rig):
    calls = rig.as_("admin", "admin").get("/ops/payments/owed-calls").json()["items"]
    return [(call["kind"], call["last_error"]) for call in calls]


def waits(rig):
    return [each["waits_for"] for each in published(rig, "%.transfer.%")]


@pytest.mark.parametrize(
    ("schedule", "remedy"), [("manual", "Add at least $0.43"), ("daily", "payouts to manual")]
)
def test_one_that_the_balance_cannot_cover_waits_and_says_why(payments, cards, schedule, remedy):
    cards.control("account", payouts=schedule)
    cards.empty()
    cards.top_up(800)
    ask(payments)
    settle(payments)

    [(kind, cause)] = owed(payments)
    assert (kind, replies(payments), waits(payments)) == ("waiting_transfer", [], [None, "funds"])
    assert "It needs $8.43. The mall has $8.00 available" in cause
    assert remedy in cause

    cards.top_up(43)
    payments.pass_time(minutes=10)
    assert (len(cards.transfers()), owed(payments), waits(payments)[-1]) == (1, [], None)


def test_a_repeated_command_is_told_that_it_still_waits(payments, cards):
    cards.empty()
    ask(payments)
    settle(payments)

    ask(payments)

    assert waits(payments) == [None, "funds", "funds"]


def test_a_refusal_for_funds_that_its_key_keeps_is_overcome_with_a_new_key(payments, cards):
    """As when another transfer takes the money between the look and the call."""
    cards.fail("transfer", "refuse", code="balance_insufficient")
    ask(payments)

    settle(payments)

    assert (len(cards.transfers()), waits(payments)) == (1, [None, "funds", None])


def test_one_to_an_unfinished_account_waits_for_it(payments, cards):
    cards.control("accounts/acct_a", stage="under_review")
    ask(payments)
    settle(payments)
    assert (waits(payments), replies(payments)) == ([None, "account"], [])

    cards.control("accounts/acct_a", stage="ready")
    settle(payments)

    assert len(cards.transfers()) == len(replies(payments)) == 1


def test_an_admin_cancels_one_that_waits_and_no_later_money_revives_it(payments, cards, admin):
    ask(payments, amount=10**8)
    assert admin.post("/payments/transfers/payout/cancel").json()["code"] == "wrong_state"
    settle(payments)

    assert [admin.post("/payments/transfers/payout/cancel").status_code for _ in "ab"] == [202] * 2
    cards.top_up(10**8)
    admin.post("/ops/payments/owed-calls/transfers:payout/retry").raise_for_status()
    payments.pass_time()
    assert (replies(payments), waits(payments)[-1]) == ([], "cancellation")
    settle(payments)

    assert [reply["detail"] for reply in replies(payments)] == ["An admin cancelled it."]
    assert cards.transfers() == []


def test_one_that_was_made_just_before_its_cancellation_is_paid(payments, cards, admin):
    cards.empty()
    ask(payments)
    payments.pass_time()
    cards.top_up(843)
    cards.fail("transfer", "fail_after")
    payments.pass_time(seconds=5)

    admin.post("/payments/transfers/payout/cancel").raise_for_status()
    settle(payments)

    [made] = cards.transfers()
    assert [reply["data"] for reply in replies(payments)] == [{"transfer_id": made["id"]}]


def test_a_try_that_stalls_past_its_cancellation_makes_no_transfer(payments, cards, admin):
    cards.empty()
    ask(payments)
    settle(payments)
    cards.top_up(843)
    balances = payments.service.state.wiring[Processor].balances

    def stall(currency, read=balances.funds):
        admin.post("/payments/transfers/payout/cancel").raise_for_status()
        return read(currency)

    balances.funds = stall
    settle(payments)

    assert (cards.transfers(), replies(payments)[0]["reason"]) == ([], "transfer_refused")


def test_one_to_a_rejected_account_stops_waiting(payments, cards):
    cards.control("accounts/acct_a", stage="rejected")
    ask(payments)
    settle(payments)

    assert "rejected" in replies(payments)[0]["detail"]
