"""A payout day pays the money that has settled, weekly or monthly."""

import pytest

from tests.support.bookkeeping import item

# 7 January 2030 is a Monday.
FRIDAY, MONDAY = "2030-01-04T12:00:00Z", "2030-01-07T00:00:01Z"


def set_calendar(books, **changes):
    return books.admin.patch("/ledger/calendar", json=changes)


def paid(books, store="a"):
    payouts = books.read("/ledger/payouts", store_id=store)["items"]
    return [(each["created_at"][:10], each["amount"]) for each in reversed(payouts)]


def sell(books, available_at):
    order = books.sell()
    books.move("charge", 2309, 97, order_id=order, available_at=available_at)
    return order


@pytest.fixture
def weekly(books):
    books.go_to(FRIDAY)
    set_calendar(books, payout_days=["mon"]).raise_for_status()


def test_a_sale_that_is_still_pending_is_left_for_the_next_day(books, weekly):
    sell(books, "2030-01-06T00:00:00Z")
    pending = sell(books, "2030-01-08T00:00:00Z")
    books.refund(pending, 100, 1, borne_by="a")
    assert books.account("a")["unsettled"] == 843 + 756

    books.go_to(MONDAY)
    assert (books.account("a")["unsettled"], books.balances()) == (756, [756, 1210])

    books.go_to("2030-01-14T00:00:01Z")
    assert paid(books) == [("2030-01-07", 843), ("2030-01-14", 756)]


def test_a_refund_of_a_settled_sale_comes_off_the_settled_money(books, weekly):
    settled = sell(books, FRIDAY)
    sell(books, "2030-01-08T00:00:00Z")
    books.refund(settled, 100, 1, borne_by="a")

    books.go_to(MONDAY)

    assert paid(books) == [("2030-01-07", 756)]


def test_a_sale_whose_charge_is_never_heard_of_settles_after_31_days(books, weekly):
    order = books.sell()
    books.go_to("2030-02-04T11:59:00Z")
    books.refund(order, 100, 1, borne_by="a")
    assert (paid(books), books.account("a")["unsettled"]) == ([], 756)

    books.go_to("2030-02-04T12:01:00Z")

    assert books.account("a")["unsettled"] == 0


def test_a_sale_for_which_nothing_was_charged_has_settled(books, weekly):
    books.sell(items=[item("gum", "a", 40, 1, 40, 0)], waived=40)

    books.go_to(MONDAY)

    assert paid(books) == [("2030-01-07", 35)]


def test_a_payout_by_hand_takes_what_is_unsettled_too_and_no_day_pays_it_again(books, weekly):
    sell(books, "2030-01-08T00:00:00Z")
    books.pay_out("a")
    assert books.account("a")["unsettled"] == 0

    books.go_to(MONDAY)
    books.go_to("2030-01-14T00:00:01Z")

    assert paid(books) == [("2030-01-04", 843)]


@pytest.mark.parametrize("settings", [{"time_zone": "America/New_York"}])
def test_a_monthly_payout_is_on_the_last_day_of_a_shorter_month(books):
    books.go_to("2030-01-31T12:00:00Z")
    set_calendar(books, payout_day_of_month=31).raise_for_status()
    for day in "2030-02-28", "2030-03-31":
        books.sell_settled()
        books.go_to(f"{day}T03:00:00Z")
        assert books.account("a")["balance"] == 843
        books.go_to(f"{day}T06:00:00Z")

    assert paid(books) == [("2030-02-28", 843), ("2030-03-31", 843)]


def test_the_day_of_the_month_stays_until_it_is_cleared(books):
    def day_after(**changes):
        return set_calendar(books, **changes).json()["payout_day_of_month"]

    assert day_after(payout_day_of_month=5) == day_after(payout_days=["mon"]) == 5
    assert day_after(payout_day_of_month=None) is None
    for wrong in 0, 32, "5", True:
        assert set_calendar(books, payout_day_of_month=wrong).status_code == 422
