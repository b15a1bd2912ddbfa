from datetime import date, datetime, timedelta
from itertools import permutations

import pytest

from tests.support.bookkeeping import ONE_WINE, item


def figures(books, store):
    account = books.account(store)
    signs = {"receipt": 1, "credit_note": -1}
    receipts = books.receipts(store_id=store)
    tax = sum(signs[r["kind"]] * each["tax"] for r in receipts for each in r["taxes"])
    return account["gross"], tax, account["commission"], account["balance"]


def test_the_worked_order_to_the_penny(books):
    order = books.sell()
    assert (figures(books, "a"), figures(books, "b")) == (
        (964, 128, 121, 843),
        (1345, 64, 135, 1210),
    )

    books.refund(order, 255, 1, lines=[ONE_WINE])
    assert figures(books, "a") == (709, 85, 89, 620)
    assert books.totals()["Assets:Processor"] == 2054

    books.refund(order, 100, 2)
    assert [books.account(store)["gross"] for store in "ab"] == [674, 1280]
    assert (books.balances(), books.totals()["Assets:Processor"]) == ([590, 1152], 1954)
    numbers = [(r["store_id"], r["number"], r["gross"]) for r in books.receipts(order_id=order)]
    assert numbers == [("a", 1, 964), ("a", 2, 255), ("a", 3, 35), ("b", 1, 1345), ("b", 2, 65)]

    books.refund(order, 1954, 3)
    assert books.totals() == {}
    assert figures(books, "a") == figures(books, "b") == (0, 0, 0, 0)


def test_its_events_may_come_in_any_order(books):
    events = [
        books.complete,
        books.pay,
        lambda order: books.refund(order, 255, 1, lines=[ONE_WINE]),
        lambda order: books.refund(order, 100, 2),
    ]
    for n, some_order in enumerate(permutations(events), 1):
        for deliver in (*some_order, some_order[0]):
            deliver(f"order-{n}")
        assert books.balances() == [590 * n, 1152 * n]


def test_a_refund_waits_an_hour_for_an_earlier_one(books):
    books.refund(books.sell(), 100, 2)
    assert books.balances() == [843, 1210]
    books.rig.pass_time(minutes=61)
    assert books.totals()["Assets:Processor"] == 2209


@pytest.mark.parametrize(("bearer", "balances"), [("mall", [843, 1210]), ("b", [843, 1120])])
def test_a_refund_is_borne_by_whom_it_names(books, bearer, balances):
    books.refund(books.sell(), 100, 1, borne_by=bearer)
    assert books.balances() == balances
    assert books.totals().get("Expenses:Refunds", 0) == 100 * (bearer == "mall")


def test_a_refund_that_the_bank_sends_back_is_reversed(books):
    order = books.sell()
    before = books.totals()
    books.refund(order, 100, 1)
    books.refund(order, 100, 1, "failed", version=3, failed_as=2)
    assert books.totals() == before
    assert [r["kind"] for r in books.receipts(store_id="a")] == [
        "receipt",
        "credit_note",
        "receipt",
    ]


@pytest.mark.parametrize("fails", [False, True])
def test_a_refund_that_ends_after_a_lost_dispute_is_entered_as_its_receipt_says(books, fails):
    order = books.sell(items=[item("gin", "a", 455, 2, 910, 2000)])
    if fails:
        books.refund(order, 519, 1)
    books.dispute(order, 1, lost=910)
    books.refund(
        order, 519, 1, **({"status": "failed", "version": 3, "failed_as": 2} if fails else {})
    )

    *_, receipt = books.receipts(store_id="a")
    lines = books.admin.get("/ledger/stores/a/statement?limit=2").json()["items"]
    gross = 519 if fails else -519
    assert (receipt["kind"], receipt["gross"]) == ("receipt" if fails else "credit_note", 519)
    assert [(line["kind"], line["gross"]) for line in lines] == [
        ("dispute", -gross),
        ("refund_failed" if fails else "refund", gross),
    ]
    assert books.account("a")["balance"] == 0


def kept(**by_line):
    return [{"line_id": id_, "product_id": id_, "kept": n} for id_, n in by_line.items()]


def test_a_refunds_shares_are_booked_as_payments_made_them(books):
    order = books.sell()
    books.refund(order, 700, 1, borne_by="a", shares=kept(wine=556, bread=144))
    books.refund(order, 209, 2, lines=[ONE_WINE | {"quantity": 3}], shares=kept(wine=209))

    assert [books.account(store)["gross"] for store in "ab"] == [55, 1345]
    assert [r["kind"] for r in books.receipts(store_id="b")] == ["receipt"]


def test_the_mall_gains_what_a_store_gives_up_beyond_the_refund(books):
    order = books.sell()
    books.refund(order, 100, 1, borne_by="mall", shares=[])
    books.refund(order, 230, 2, lines=[ONE_WINE], shares=kept(wine=255))

    assert (books.account("a")["gross"], books.totals()["Expenses:Refunds"]) == (709, 75)


def test_a_credit_note_names_its_receipt_and_its_lines_add_up(books):
    books.sell()
    order, shares = books.sell(), kept(wine=80, bread=20)
    books.refund(order, 100, 1, borne_by="a", shares=shares)
    books.refund(order, 228, 2, lines=[ONE_WINE], shares=kept(wine=228))
    books.refund(order, 100, 1, "failed", version=3, failed_as=3, shares=shares)

    assert [
        (r["number"], r["corrects"], r["gross"], [(x["quantity"], x["amount"]) for x in r["lines"]])
        for r in books.receipts(order_id=order, store_id="a")
    ] == [
        (2, None, 964, [(3, 765), (1, 199)]),
        (3, 2, 100, [(0, 80), (0, 20)]),
        (4, 2, 228, [(1, 228)]),
        (5, 3, 100, [(0, 80), (0, 20)]),
    ]


@pytest.mark.parametrize(("version_seen", "commission"), [(1, 0), (2, 96)])
def test_a_slow_clock_does_not_lose_a_commission_that_ordering_had_seen(
    books, version_seen, commission
):
    rates = [{"since": books.now, "rate": 1000, "version": 2}]
    books.open("a", None, version=2, commissions=rates)
    earlier = datetime.fromisoformat(books.now) - timedelta(hours=3)

    seen = [{"id": "a", "version": version_seen}]
    books.complete("order", created_at=earlier.isoformat(), stores=seen)
    books.pay("order")

    assert books.account("a")["commission"] == commission


def test_a_waived_invoice_is_the_malls_cost(books):
    books.sell(items=[item("gum", "a", 40, 1, 40, 0)], waived=40)
    assert (books.balances(), books.totals()["Expenses:Waived"]) == ([35, 0], 40)
    assert "Assets:Processor" not in books.totals()


@pytest.mark.parametrize(("lost", "balances"), [(0, [843, 1210]), (2309, [0, 0])])
def test_a_dispute_holds_the_shares_back_until_it_ends(books, lost, balances):
    order = books.sell()
    books.dispute(order, 1, open=2309)
    assert (books.balances(), books.account("a")["held"]) == ([0, 0], 843)
    books.dispute(order, 2, lost=lost)
    books.dispute(order, 1, open=2309)
    assert (books.balances(), books.account("a")["held"]) == (balances, 0)


def test_an_order_keeps_the_commission_that_it_was_placed_at(books):
    books.complete("early")
    rates = [{"since": "2020-01-01T00:00:00Z", "rate": 1250}, {"since": books.now, "rate": 0}]
    books.sell("late")
    books.rig.event(
        "stores", "store.set", id="a", name="A", owner_id=None, version=2, commissions=rates
    )
    books.pay("early")
    books.rig.pass_time()
    assert books.account("a")["commission"] == 121


@pytest.mark.parametrize(("days_ahead", "owed"), [(-2000, 964), (2, 0)])
def test_a_sale_that_predates_the_books_is_withheld_until_they_open(books, days_ahead, owed):
    opening = str(date.fromisoformat(books.now[:10]) + timedelta(days=days_ahead))
    books.sell(items=[item("wine", "a", 964, 1, 964, 0)], old=True)
    assert [books.account("a")[name] for name in ("gross", "commission", "held")] == [964, 0, 964]
    assert books.pay_out("a").json()["code"] == "nothing_to_pay"
    assert books.rig.sent()[-1].data["is_old"]

    preview = books.admin.get(f"/ledger/calendar/opening?opening_date={opening}").json()
    assert [preview[side]["sold"] for side in ("settled", "to_pay_out")] == [964 - owed, owed]

    books.admin.patch("/ledger/calendar", json={"opening_date": opening}).raise_for_status()
    books.rig.pass_time()
    assert (books.account("a")["held"], books.account("a")["balance"]) == (0, owed)
    again = books.admin.patch("/ledger/calendar", json={"opening_date": "2021-01-01"})
    assert again.json()["code"] == "already_open"


@pytest.mark.parametrize("opening", ["2207-01-01", "0027-01-01"])
def test_an_opening_date_with_a_slip_in_its_year_is_refused(books, opening):
    refusal = books.admin.patch("/ledger/calendar", json={"opening_date": opening})

    assert (refusal.status_code, refusal.json()["errors"][0]["field"]) == (422, "opening_date")
    assert books.admin.get("/ledger/calendar").json()["opening_date"] is None


def test_a_document_says_how_many_were_issued_with_it(books):
    books.refund(books.sell(), 100, 1, borne_by="a")

    issued = [(each.data["kind"], each.data["issued_with"]) for each in books.rig.sent()]

    assert issued == [("receipt", 2), ("receipt", 2), ("credit_note", 1)]


def test_a_refund_that_waited_into_the_next_month_leaves_the_last_ones_tax_alone(books):
    order, made_at = books.sell(), books.now
    before = books.read("/ledger/stores/a/tax", last=(day := books.today))
    books.rig.pass_time(days=31)

    books.refund(order, 2309, 1, created_at=made_at, succeeded_at=books.now)

    assert books.read("/ledger/stores/a/tax", last=day) == before
    assert (before["gross"], books.read("/ledger/stores/a/tax")["gross"]) == (964, 0)
