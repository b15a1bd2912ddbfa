"""What payments publishes of the mall's balance, and what waits for it."""

import json

import pytest

from mallbots_cards.opening import FIRST_TOP_UP
from services.payments.tests.conftest import published
from services.payments.tests.test_invoices import pay
from services.payments.tests.test_returns import lines
from services.payments.tests.test_transfers import ask, settle
from tests.support.restoring import recover, resume

KNOWN = "SELECT kind, amount, fee, order_id, payout_id, store_id FROM balance_transactions"


def read(rig, **body):
    """Returns the transactions that it has not published before, oldest first."""
    [(last,)] = (row.values() for row in rig.sql("SELECT coalesce(max(position), 0) FROM outbox"))
    rig.as_("admin", "admin").post("/payments/balance/read", json=body).raise_for_status()
    for _ in range(3):
        rig.pass_time()
    rows = (row for row in rig.outbox_after(last) if "balance-transaction" in row["type"])
    return [json.loads(row["payload"]) for row in rows]


def brief(events, *more):
    return [tuple(each[name] for name in ("kind", "amount", "fee", *more)) for each in events]


def test_each_transaction_is_published_once_with_whose_it_is(payments, cards, hold, refund):
    refund(amount=100)
    cards.do("dispute", hold, amount=200)
    cards.close_dispute(won=True)
    ask(payments)
    settle(payments)
    cards.post(f"transfers/{cards.transfers()[0]['id']}/reversals", amount=43)
    cards.control("balance/fee", amount=200, currency="usd")
    cards.top_up(-500)

    assert brief(read(payments), "order_id", "payout_id", "store_id") == [
        ("bank", FIRST_TOP_UP, 0, None, None, None),
        ("charge", 2309, 97, "order", None, None),
        ("refund", -100, 0, "order", None, None),
        ("dispute", -200, 1500, "order", None, None),
        ("dispute", 200, 0, "order", None, None),
        ("transfer", -843, 0, None, "payout", "a"),
        ("transfer_reversal", 43, 0, None, "payout", "a"),
        ("fee", -200, 0, None, None, None),
        ("bank", -500, 0, None, None, None),
    ]
    assert read(payments) == read(payments, since="0001-01-01T00:00:00Z") == []
    balance = published(payments, "mallbots.balance.%")[-1]
    assert (balance["available"], balance["pending"]) == cards.balance()


def test_another_businesss_money_in_the_account_is_no_orders_or_stores(payments, cards):
    asked = {"currency": "usd", "capture_method": "manual", "payment_method": "pm_card_visa"}
    intent = cards.post("payment_intents", amount=1000, **asked)["id"]
    for step in "confirm", "capture":
        cards.post(f"payment_intents/{intent}/{step}")
    theirs = {"metadata[payout_id]": "p", "metadata[store_id]": "a", "metadata[mall_id]": "other"}
    made = cards.post("transfers", amount=50, currency="usd", destination="acct_1", **theirs)
    cards.post(f"transfers/{made['id']}/reversals")

    assert brief(read(payments)[1:], "store_id") == [
        ("other", 1000, 59, None),
        ("other", -50, 0, None),
        ("other", 50, 0, None),
    ]


def test_a_pass_of_several_pages_is_made_after_a_failure(payments, cards):
    for _ in range(110):
        cards.top_up(1)
    cards.fail("balance", "fail")
    assert read(payments) == []

    payments.pass_time(minutes=1)

    assert sum(row["amount"] for row in payments.sql(KNOWN)) == FIRST_TOP_UP + 110
    assert len(published(payments, "mallbots.balance.%")) == 1


def test_a_charge_that_an_order_takes_later_becomes_that_orders(
    payments, customer, cards, staff, ready
):
    cards.by_hand("capture", early := customer.hold())
    assert brief(read(payments)[1:], "order_id", "version") == [("charge", 1000, 59, None, 1)]

    customer.confirm(early)
    ready(1000)
    assert pay(staff) == (200, "paid")

    assert brief(read(payments), "order_id", "version") == [("charge", 1000, 59, "order", 2)]


def test_a_dispute_whose_events_have_gone_is_found_by_its_transaction(payments, cards, staff, hold):
    cards.do("dispute", hold, status="prevented", refunded=True)

    read(payments)

    assert staff.get("/invoices/order").json()["dispute_status"] == "lost"


def test_a_reading_after_a_restore_without_kafka_outranks_the_lost_ones(
    payments, back_up, cards_settings
):
    backup = back_up(payments)
    for _ in range(3):
        payments.pass_time(minutes=10)
        read(payments)
    restored = backup.restore(wiped=True, **cards_settings)
    recover(restored)
    resume(restored)
    restored.pass_time(minutes=40)
    read(restored)

    lost, new = (published(rig, "mallbots.balance.%")[-1] for rig in (payments, restored))
    assert new["version"] > lost["version"]


@pytest.mark.parametrize("is_funded", [True, False])
def test_a_return_that_waits_for_funds_says_so_and_its_goods_are_back_for_good(
    payments, cards, admin, sweep, refund, is_funded
):
    cards.empty()

    made = refund(lines=lines(wine=3), restock=True)

    assert (made["status"], made["needs_funds"]) == ("pending", True)
    told = published(payments, "mallbots.refund.pending.%")[-1]
    assert (told["is_accepted"], [x["quantity"] for x in told["restocked"]]) == (True, [3])
    [listed] = admin.get("/payments/discrepancies").json()["items"]
    assert (listed["kind"], listed["amount"]) == ("refund_needs_funds", 765)
    assert "Add funds" in listed["detail"]

    cards.top_up(765) if is_funded else cards.settle_refund(succeeded=False)
    sweep()

    [after] = admin.get("/invoices/order/refunds").json()["items"]
    assert (after["status"], after["needs_funds"]) == (
        "succeeded" if is_funded else "failed",
        False,
    )
    assert refund(lines=lines(wine=1))["code"] == "already_returned"
    kinds = [each["kind"] for each in admin.get("/payments/discrepancies").json()["items"]]
    assert kinds == ([] if is_funded else ["refund_returned"])
    if not is_funded:
        cards.top_up(765)
        assert [x["line_id"] for x in refund(amount=765)["shares"]] == ["wine"]
        assert admin.get("/payments/discrepancies").json()["items"] == []


def test_the_refund_of_a_cancelled_order_that_waits_for_funds_is_listed_too(
    payments, customer, cards, admin, sweep
):
    cards.empty()
    cards.by_hand("capture", early := customer.hold())
    customer.http.post(f"/payments/{early}/release")
    payments.pass_time(minutes=1)
    sweep()

    [listed] = admin.get("/payments/discrepancies").json()["items"]
    [call] = admin.get("/ops/payments/owed-calls").json()["items"]
    assert (listed["kind"], call["kind"]) == ("refund_needs_funds", "pending_refund")


@pytest.mark.usefixtures("hold")
def test_a_refund_by_hand_that_waited_says_when_it_succeeded(payments, cards, sweep):
    cards.empty()
    cards.refund_by_hand(100)
    sweep()
    cards.top_up(100)
    sweep()

    [told] = published(payments, "mallbots.refund.succeeded.%")
    assert told["succeeded_at"] is not None
