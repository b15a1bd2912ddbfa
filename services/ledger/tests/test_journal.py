"""The journal cannot be changed, and its exports agree with it."""

import csv
import io

import pytest
import sqlalchemy as sa
from beancount import loader
from beancount.core import data, realization

from tests.support.bookkeeping import ONE_WINE


@pytest.mark.parametrize(
    ("statement", "refusal"),
    [
        ("UPDATE postings SET amount = 0", "only be added to"),
        ("DELETE FROM postings", "only be added to"),
        ("TRUNCATE postings", "only be added to"),
        ("UPDATE receipts SET gross = 0", "only be added to"),
        (
            "INSERT INTO postings SELECT 'new', account, store_id, name, amount, currency, kind,"
            " day, made_at FROM postings LIMIT 1",
            "add up to zero",
        ),
        (
            "INSERT INTO postings SELECT entry_id, 'Other' || account, store_id, name, amount,"
            " currency, kind, day, made_at FROM postings",
            "earlier entry",
        ),
    ],
)
def test_the_database_itself_keeps_the_books(books, statement, refusal):
    books.sell()
    with pytest.raises(sa.exc.IntegrityError, match=refusal):
        books.rig.sql(statement)


def test_a_closed_day_never_changes(books):
    order, day, paid_at = books.sell(), books.now[:10], books.now
    books.refund(order, 100, 1)
    books.rig.pass_time(days=2)
    closed = books.admin.get(f"/ledger/days/{day}").json()
    assert [closed[n] for n in ("closed", "orders", "charged", "takings")] == [True, 1, 2309, 2209]

    books.refund(order, 100, 2, created_at=paid_at)
    assert books.admin.get(f"/ledger/days/{day}").json() == closed
    assert books.admin.get(f"/ledger/days/{books.now[:10]}").json()["refunded"] == 100


def test_beancount_agrees_on_every_balance(books):
    order = books.sell()
    books.refund(order, 255, 1, lines=[ONE_WINE])
    books.refund(order, 100, 2, borne_by="mall")
    books.dispute(books.sell(), 1, open=1000)
    books.pay_out("a")

    entries, errors, _ = loader.load_string(books.admin.get("/ledger/journal.beancount").text)

    assert errors == []
    assert sum(isinstance(entry, data.Transaction) for entry in entries) == 6
    accounts = realization.iter_children(realization.realize(entries))
    theirs = {
        each.account: each.balance.get_currency_units("USD").number * 100 for each in accounts
    }
    assert {account: total for account, total in theirs.items() if total} == books.totals()
    for store in "ab":
        owed = -sum(n for account, n in theirs.items() if f":S{store}:" in account)
        assert owed == books.account(store)["balance"]


def test_the_files_open_in_a_spreadsheet_and_no_name_becomes_a_formula(books):
    books.open("a", 1250, version=2, name="=1+1, Café")
    books.refund(books.sell(), 100, 1)

    def rows(path):
        return list(csv.DictReader(io.StringIO(books.admin.get(path).content.decode("utf-8-sig"))))

    journal = rows("/ledger/journal.csv")
    assert {row["Store"] for row in journal} == {"", "'=1+1, Café", "B"}
    sides = [sum(round(float(row[s] or 0) * 100) for row in journal) for s in ("Debit", "Credit")]
    assert sides[0] == sides[1] > 2309
    statement = rows("/ledger/stores/a/statement.csv")
    assert [(r["Gross"], r["Balance"]) for r in statement] == [("9.64", "8.43"), ("-0.42", "8.07")]
