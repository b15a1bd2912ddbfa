"""A store's tax report and its statement, for a range of days."""

from collections import Counter

import pytest

from mallbots_chassis.ids import id_of
from tests.support.bookkeeping import ONE_WINE

JANUARY = {"first": "2030-01-01", "last": "2030-01-31"}
FEBRUARY = {"first": "2030-02-01", "last": "2030-02-28"}
REPORTS = ["tax", "tax.csv", "statement", "statement.csv"]


def rates(books, **days):
    report = books.read("/ledger/stores/a/tax", **days)
    return [(each["rate"], each["gross"], each["tax"]) for each in report["rates"]]


@pytest.fixture
def two_months(books):
    """A sale in January, and in February a return from it."""
    books.go_to("2030-01-31T12:00:00Z")
    order = books.sell()
    books.go_to("2030-02-01T12:00:00Z")
    books.refund(order, 255, 1, lines=[ONE_WINE])


def test_the_tax_report_is_the_sum_of_the_receipts_less_the_credit_notes(books):
    first, second = books.sell(), books.sell()
    books.refund(first, 255, 1, lines=[ONE_WINE])
    books.refund(first, 101, 2)
    books.refund(second, 333, 1)
    books.refund(second, 333, 1, "failed", version=3, failed_as=2)
    books.dispute(second, 1, lost=2309)

    gross, tax = Counter(), Counter()
    for receipt in books.receipts(store_id="a"):
        sign = -1 if receipt["kind"] == "credit_note" else 1
        for each in receipt["taxes"]:
            gross[each["rate"]] += sign * each["gross"]
            tax[each["rate"]] += sign * each["tax"]
    report = books.read("/ledger/stores/a/tax")
    assert rates(books) == [(rate, gross[rate], tax[rate]) for rate in (2000, 0)]
    assert (report["gross"], report["tax"]) == (gross.total(), tax.total())


def test_a_credit_note_counts_in_its_own_month(books, two_months):
    assert rates(books, **JANUARY) == [(2000, 765, 128), (0, 199, 0)]
    assert rates(books, **FEBRUARY) == [(2000, -255, -43)]
    assert rates(books, first="2030-02-02") == []
    assert books.rows("/ledger/stores/a/tax.csv", **FEBRUARY) == [
        {"Tax rate (%)": "20", "Net": "-2.12", "Tax": "-0.43", "Gross": "-2.55", "Currency": "USD"}
    ]


@pytest.mark.parametrize("settings", [{"time_zone": "Pacific/Auckland"}])
def test_the_days_are_those_of_the_malls_clock(books, two_months):
    assert rates(books, **JANUARY) == []
    assert rates(books, **FEBRUARY) == [(2000, 510, 85), (0, 199, 0)]
    assert books.read("/ledger/stores/a/statement", **JANUARY)["items"] == []


@pytest.mark.parametrize("settings", [{"currency": "JPY"}])
def test_a_file_has_no_decimals_if_the_currency_has_none(books):
    books.sell()

    assert [row["Gross"] for row in books.rows("/ledger/stores/a/tax.csv")] == ["765", "199"]


def test_a_statement_opens_with_the_balance_that_the_one_before_closed_with(books, two_months):
    def statement(**days):
        found = books.read("/ledger/stores/a/statement", **days)
        kinds = [line["kind"] for line in found["items"]]
        return found["opening_balance"], kinds, found["closing_balance"]

    assert statement(**JANUARY) == (0, ["sale"], 843)
    assert statement(**FEBRUARY) == (843, ["refund"], 620)
    assert statement(first="2030-03-01") == (620, [], 620)
    assert statement() == (0, ["refund", "sale"], 620)


def test_a_statements_file_runs_on_from_its_opening_balance(books, two_months):
    rows = books.rows("/ledger/stores/a/statement.csv", **FEBRUARY)

    assert [(row["Date"], row["What"], row["Balance"]) for row in rows] == [
        ("2030-02-01", "opening_balance", "8.43"),
        ("2030-02-01", "refund", "6.20"),
    ]


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("first=2030-02-01&last=2030-01-31", "last"),
        ("last=9999-12-31", "last"),
        ("first=0001-01-01", "first"),
        ("first=January", "first"),
    ],
)
def test_days_that_make_no_sense_are_refused(books, query, field):
    for report in REPORTS:
        answer = books.admin.get(f"/ledger/stores/a/{report}?{query}")

        assert (answer.status_code, answer.json()["errors"][0]["field"]) == (422, field)


def test_only_the_owner_and_managers_read_them(books):
    books.open("a", 1250, version=2, members={id_of(role): role for role in ("manager", "clerk")})
    callers = ["me", "merchant"], ["manager"], ["clerk"], ["stranger", "merchant"]

    for report in REPORTS:
        answers = [books.rig.as_(*each).get(f"/ledger/stores/a/{report}") for each in callers]

        assert [answer.status_code for answer in answers] == [200, 200, 403, 404]
