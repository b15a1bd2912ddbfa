"""The books beside the processor's balance. Every difference has a name and a cause."""

import pytest

from mallbots_ledger import comparing
from tests.support.bookkeeping import item

IDS = "order_id", "payment_id", "payout_id", "transaction_id"


def differences(books, **day):
    """As (cause, id, difference), once they are seen to add up."""
    found = books.read("/ledger/reconciliation", **day)
    assert found["books"] - found["processor"] == found["difference"]
    assert sum(each["difference"] for each in found["differences"]) == found["difference"]
    return [
        (each["cause"], next(filter(None, map(each.get, IDS)), None), each["difference"])
        for each in found["differences"]
    ]


def charge(books, order="order"):
    books.sell(order)
    books.move("charge", 2309, 97, order_id=order)
    return order


def test_books_that_have_heard_of_everything_equal_the_balance(books):
    books.refund(order := charge(books), 100, 1)
    books.move("refund", -100, order_id=order)
    books.move("transfer", -807, payout_id=(payout := books.transfer("a")), store_id="a")
    books.move("transfer_reversal", 7, payout_id=payout, store_id="a")
    books.dispute(order, 1, open=500)
    books.move("dispute", -500, 150, order_id=order)
    books.move("bank", -200)
    books.read_balance(400, pending=62)

    found = books.read("/ledger/reconciliation")

    assert (found["books"], found["processor"], found["differences"]) == (462, 462, [])
    assert differences(books, day=books.today) == []


def test_a_sale_is_not_read_yet_until_a_reading_has_missed_it(books):
    books.sell("order")
    assert differences(books) == [("not_read_yet", "order", 2309)]

    books.read_balance(0)
    assert differences(books) == [("not_read_yet", "order", 2309)]

    books.rig.pass_time(minutes=10)
    books.read_balance(0, version=2)
    assert differences(books) == [("unexplained", "order", 2309)]


def test_a_balance_may_come_before_its_transactions_and_an_older_one_is_passed_over(books):
    books.read_balance(500, version=2)
    books.read_balance(0, version=1)

    assert differences(books) == [("not_heard_of", None, -500)]


def test_a_charge_may_have_no_sale_or_even_no_order(books):
    books.move("charge", 900, 30, payment_id="first", order_id="waiting")
    by_hand = books.move("charge", 500, 20, payment_id="second")
    assert differences(books) == [
        ("not_handed_over", "waiting", -900),
        ("no_order", "second", -500),
    ]

    books.sell("later", [item("tea", "a", 500, 1, 500, 0)])
    books.move(**by_hand | {"version": 2, "order_id": "later"})
    assert differences(books) == [("not_handed_over", "waiting", -900)]


def test_a_refund_leaves_the_balance_while_it_is_pending(books):
    books.refund(charge(books), 100, None, "pending", version=1)
    books.move("refund", -100, order_id="order")

    assert differences(books) == [("pending_refund", "order", 100)]


def test_a_dispute_is_won_before_its_money_is_back(books):
    books.dispute(charge(books), 1, open=1000)
    books.move("dispute", -1000, order_id="order")
    books.dispute("order", 2)

    assert differences(books) == [("dispute", "order", 1000)]


def test_a_transfer_is_made_before_its_payout_is_paid(books):
    charge(books)
    payout = books.pay_out("a").json()["id"]
    books.move("transfer", -843, payout_id=payout, store_id="a")
    books.move("transfer", -50, payout_id="unknown", store_id="a")
    books.read_balance(2309 - 97 - 843 - 50)

    assert differences(books) == [("pending_payout", payout, 843), ("unexplained", "unknown", 50)]


@pytest.mark.parametrize("settings", [{"time_zone": "Europe/Zurich"}])
def test_what_is_booked_a_day_late_is_named_on_its_own_day_alone(books):
    books.go_to("2030-01-02T09:00:00+01:00")
    books.sell("order")
    late = "2030-01-01T23:59:00+01:00"
    books.move("charge", 2309, 97, id="txn", order_id="order", created_at=late)
    books.move("fee", -5, created_at="2030-01-02T00:01:00+01:00")

    assert differences(books, day="2029-12-31") == []
    assert differences(books, day="2030-01-01") == [
        ("another_day", "order", -2309),
        ("another_day", "txn", 97),
    ]
    assert differences(books, day="2030-01-02") == []


def test_too_many_differences_still_add_up(books, monkeypatch):
    monkeypatch.setattr(comparing, "MOST_LISTED", 2)
    for amount in 100, 400, 200, 300:
        books.move("charge", amount, order_id=f"of {amount}")

    assert differences(books) == [
        ("not_handed_over", "of 400", -400),
        ("not_handed_over", "of 300", -300),
        ("unlisted", None, -300),
    ]


def claims(books):
    return books.read("/ledger/reconciliation")["claims"]


def test_the_mall_owns_what_no_transfer_will_need(books):
    charge(books)
    expected = {"owed_by_transfer": 843, "own": 2309 - 97 - 843, "owed_by_bank": 1210}
    assert claims(books) == expected

    for store in "ab":
        books.pay_out(store)
    assert claims(books) == expected


def test_with_no_commission_the_mall_must_top_up_the_fees(books):
    books.open("c", 0, payout_account="acct_c")
    books.sell("order", [item("tea", "c", 1000, 1, 1000, 0)])
    books.move("charge", 1000, 59, order_id="order")
    assert claims(books)["own"] == -59

    books.dispute("order", 1, open=1000)
    books.move("dispute", -1000, 1500, order_id="order")
    assert claims(books)["own"] == -59 - 1500


@pytest.mark.parametrize(("is_withdrawn", "owed"), [(True, [0, 0]), (False, [743, 1210])])
def test_a_stores_debt_and_its_open_dispute_never_make_a_claim_negative(books, is_withdrawn, owed):
    order = books.sell()
    books.move("transfer_reversal", -100, payout_id="earlier", store_id="a")
    books.dispute(order, 1, open=2309)
    if is_withdrawn:
        books.move("dispute", -2309, order_id=order)

    assert [claims(books)[way] for way in ("owed_by_transfer", "owed_by_bank")] == owed


def test_it_is_for_an_admin_and_for_a_real_day(books):
    assert books.rig.as_("me", "merchant").get("/ledger/reconciliation").status_code == 403
    assert books.admin.get("/ledger/reconciliation?day=9999-12-31").status_code == 422
