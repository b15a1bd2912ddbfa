"""Fees, disputed money, reversals and the mall's bank, from the processor's own records."""

from itertools import permutations

import pytest
from beancount import loader

from tests.support.restoring import recover

PROCESSOR, DISPUTED = "Assets:Processor", "Assets:Disputed"


def cash_up(books, *names):
    day = books.read(f"/ledger/days/{books.today}")
    return tuple(day[name] for name in names)


@pytest.mark.parametrize(
    ("kind", "amount", "fee", "booked"),
    [
        ("charge", 2309, 97, {"Expenses:Fees": 97, PROCESSOR: -97}),
        ("refund", -100, 0, {}),
        ("refund", -100, -3, {"Expenses:Fees": -3, PROCESSOR: 3}),
        ("dispute", -2309, 1500, {"Expenses:DisputeFees": 1500, PROCESSOR: -1500}),
        ("transfer", -843, 0, {}),
        ("fee", -200, 0, {"Expenses:Fees": 200, PROCESSOR: -200}),
        ("bank", -5000, 50, {"Assets:Bank": 5000, "Expenses:Fees": 50, PROCESSOR: -5050}),
        ("bank", 3 * 10**9, 0, {"Assets:Bank": -3 * 10**9, PROCESSOR: 3 * 10**9}),
        ("other", 700, 20, {"Equity:OtherMoney": -680, PROCESSOR: 680}),
        ("a kind of a later release", -700, 0, {"Equity:OtherMoney": 700, PROCESSOR: -700}),
    ],
)
def test_each_is_booked_once_however_often_it_comes(books, kind, amount, fee, booked):
    first = books.move(kind, amount, fee)
    books.move(**first)
    books.move(**first | {"version": 2})

    assert books.totals() == booked


def test_one_that_is_read_after_its_day_has_closed_goes_under_today(books):
    books.go_to("2030-01-02T12:00:00Z")
    books.move("fee", -200, created_at="2030-01-01T12:00:00Z")

    assert (books.read("/ledger/days/2030-01-01")["fees"], cash_up(books, "fees")) == (0, (200,))


def test_money_that_is_withdrawn_for_a_dispute_is_neither_at_the_processor_nor_lost(books):
    books.go_to("2030-01-01T12:00:00Z")
    events = [
        books.complete,
        books.pay,
        lambda order: books.dispute(order, 1, open=1000),
        lambda order: books.move("dispute", -1000, id=f"txn-{order}", order_id=order),
    ]
    for n, some_order in enumerate(permutations(events), 1):
        for deliver in (*some_order, some_order[0]):
            deliver(f"order-{n}")
        assert (books.totals()[PROCESSOR], books.totals()[DISPUTED]) == (1309 * n, 1000 * n)
    assert cash_up(books, "lost_in_disputes", "withdrawn_for_disputes") == (0, 24_000)


def test_an_inquiry_withdraws_nothing(books):
    books.dispute(books.sell(), 1, open=2309)

    assert (books.totals()[PROCESSOR], books.totals().get(DISPUTED)) == (2309, None)


@pytest.mark.parametrize(("lost", "given_back"), [(1000, 0), (0, 1000)])
def test_a_dispute_that_ends_leaves_no_money_in_dispute(books, lost, given_back):
    order = books.sell()
    books.dispute(order, 1, open=1000)
    books.move("dispute", -1000, 1500, order_id=order)
    books.go_to("2030-01-01T12:00:00Z")

    books.dispute(order, 2, lost=lost)
    books.move("dispute", given_back, order_id=order)

    assert (books.totals()[PROCESSOR], books.totals().get(DISPUTED)) == (2309 - 1500 - lost, None)
    assert cash_up(books, "lost_in_disputes", "withdrawn_for_disputes") == (lost, -1000)


def test_a_withdrawal_counts_once_when_its_order_is_named_later(books):
    order = books.sell()
    books.dispute(order, 1, open=2309)
    first = books.move("dispute", -1000, payment_id="hold")
    for version in 2, 1, 3:
        books.move(**first | {"version": version, "order_id": order if version > 1 else None})

    assert books.totals()[DISPUTED] == 1000

    books.move(**first | {"version": 4, "order_id": "another"})
    assert DISPUTED not in books.totals()


def test_a_reversed_transfer_is_owed_again(books):
    books.go_to("2030-01-01T12:00:00Z")
    books.sell()
    payout = books.transfer("a")

    books.move("transfer_reversal", 300, payout_id=payout, store_id="a")

    assert (books.account("a")["paid_out"], books.balances()) == (543, [300, 1210])
    assert cash_up(books, "transferred", "reversed") == (843, 300)
    last = books.rows("/ledger/stores/a/statement.csv")[-1]
    assert (last["What"], last["Paid out"], last["Balance"]) == ("payout_reversed", "-3.00", "3.00")


def test_a_reversal_needs_neither_its_payout_nor_its_store(books):
    books.move("transfer_reversal", 300, payout_id="forgotten", store_id="c")
    books.open("c", 0)

    assert books.account("c")["balance"] == 300


def test_they_are_booked_once_after_a_restore(books, back_up):
    order = books.sell()
    books.move("charge", 2309, 97, order_id=order)
    backup = back_up(books.rig)
    books.move("transfer_reversal", 300, payout_id=books.transfer("a"), store_id="a")
    books.dispute(order, 1, open=1000)
    books.move("dispute", -1000, 1500, order_id=order)

    restored = backup.restore()
    assert recover(restored) == {}

    totals = "SELECT account, sum(amount) FROM postings GROUP BY account ORDER BY account"
    assert restored.sql(totals) == books.rig.sql(totals)


def test_the_journal_names_each_and_beancount_reads_it(books):
    books.go_to("2030-01-01T12:00:00Z")
    order = books.sell()
    books.dispute(order, 1, open=1000)
    kinds = {"charge": 2309, "dispute": -1000, "bank": -500, "other": 70}
    for kind, amount in kinds.items():
        books.move(kind, amount, 15, id=f"txn_{kind}", order_id=order)

    entries, errors, _ = loader.load_string(books.admin.get("/ledger/journal.beancount").text)

    assert errors == []
    assert "bank_transfer txn_bank" in [getattr(each, "narration", None) for each in entries]
    named = {row["Processor's transaction"] for row in books.rows("/ledger/journal.csv")}
    assert named == {"", *(f"txn_{kind}" for kind in kinds)}
    assert cash_up(books, "fees", "paid_to_bank", "other_money") == (45, 500, 55)
