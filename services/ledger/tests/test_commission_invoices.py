"""The mall invoices each store for each month's commission, once."""

import pytest
import sqlalchemy as sa

from mallbots_chassis.ids import id_of
from tests.support.bookkeeping import MALL, ONE_WINE, Books
from tests.support.restoring import recover, resume

JANUARY, FEBRUARY, MARCH = (f"2030-0{month}-15T12:00:00Z" for month in (1, 2, 3))
OF_JANUARY = [(1, "a", "2030-01", "invoice", 121), (2, "b", "2030-01", "invoice", 135)]


@pytest.fixture
def settings():
    return MALL


def invoices(books):
    listed = reversed(books.read("/ledger/commission-invoices")["items"])
    return [(i["number"], i["store_id"], i["month"][:7], i["kind"], i["gross"]) for i in listed]


def advice(books):
    findings = books.read("/ops/ledger/checkup")["findings"]
    return {each["code"]: each for each in findings if each["severity"] == "advice"}


def test_each_store_with_commission_gets_an_invoice_that_includes_the_malls_tax(books):
    books.open("a", 1250, version=2, legal_name="A Ltd", address="Stall 1", tax_number="GB1")
    books.open("idle", 1000)
    books.go_to(JANUARY)
    books.sell()
    books.go_to(FEBRUARY)

    [invoice] = books.read("/ledger/commission-invoices", store_id="a", month="2030-01-31")["items"]
    assert (invoice["gross"], invoice["tax"], invoice["store"]["legal_name"]) == (121, 20, "A Ltd")
    assert list(invoice["issuer"].values()) == ["Hall Ltd", "1 Market Street", "GB9", 2000]
    assert (invoices(books), books.balances()) == (OF_JANUARY, [843, 1210])
    with pytest.raises(sa.exc.IntegrityError, match="only be added to"):
        books.rig.sql("UPDATE commission_invoices SET gross = 0")


@pytest.mark.parametrize("settings", [MALL | {"time_zone": "Asia/Tokyo"}])
def test_a_month_closes_an_hour_after_its_end_on_the_malls_clock(books):
    books.go_to("2030-01-31T23:50:00+09:00")
    books.sell()
    books.go_to("2030-02-01T00:59:00+09:00")
    books.sell()
    assert invoices(books) == []

    books.go_to("2030-02-01T01:00:01+09:00")

    assert invoices(books) == OF_JANUARY


def test_a_month_of_refunds_gets_a_credit_note_in_the_same_series(books):
    books.go_to(JANUARY)
    order = books.sell()
    books.go_to(FEBRUARY)
    books.refund(order, 255, 1, lines=[ONE_WINE])
    books.go_to("2030-06-01T12:00:00Z")

    assert invoices(books) == [*OF_JANUARY, (3, "a", "2030-02", "credit_note", 32)]


def test_an_upgraded_mall_begins_with_the_month_of_the_upgrade(books):
    books.sell()
    books.go_to(JANUARY)
    books.sell()
    books.go_to(FEBRUARY)

    assert invoices(books) == OF_JANUARY


@pytest.mark.parametrize("settings", [{"mall_legal_name": "Hall Ltd", "mall_tax_rate": "0"}])
def test_months_wait_for_the_malls_details_and_are_then_invoiced_in_order(books, back_up):
    for month in JANUARY, FEBRUARY:
        books.go_to(month)
        books.sell()
    books.go_to(MARCH)
    assert invoices(books) == []
    assert advice(books)["no_mall_details"]["remedy"].startswith("Set MALLBOTS_MALL_ADDRESS.")

    restarted = Books(back_up(books.rig).restore_with_kafka(**MALL))
    assert restarted.rig.service.guard.look() is None
    restarted.go_to("2030-03-15T13:01:00Z")

    of_february = [(3, "a", "2030-02", "invoice", 121), (4, "b", "2030-02", "invoice", 135)]
    assert (invoices(restarted), advice(restarted)) == (OF_JANUARY + of_february, {})


@pytest.mark.parametrize("restored_in", [FEBRUARY, MARCH])
def test_sales_that_a_restore_books_again_are_not_invoiced_again(books, back_up, restored_in):
    books.go_to(JANUARY)
    backup = back_up(books.rig)
    books.sell()
    books.go_to(FEBRUARY)

    restored = Books(backup.restore(**MALL))
    restored.set_clock(restored_in)
    assert recover(restored.rig) == {}
    resume(restored.rig)
    restored.rig.pass_time()
    restored.sell()
    restored.go_to("2030-05-01T12:00:00Z")

    month = restored_in[:7]
    later = [(3, "a", month, "invoice", 121), (4, "b", month, "invoice", 135)]
    assert invoices(restored) == OF_JANUARY + later


def test_only_its_owner_and_an_admin_see_a_stores_invoices(books):
    books.open("a", 1250, version=2, members={id_of("manager"): "manager"})

    def status(query, *caller):
        return books.rig.as_(*caller).get(f"/ledger/commission-invoices{query}").status_code

    callers = ["me", "merchant"], ["manager"], ["stranger", "merchant"]
    assert [status("?store_id=a", *each) for each in callers] == [200, 403, 404]
    assert status("", "me", "merchant") == 403


def test_the_doctor_names_the_stores_whose_commission_is_less_than_the_fees(books):
    assert advice(books) == {}

    books.open("c", 0)
    assert "of C does not cover Stripe's fees." in advice(books)["commission_under_fees"]["problem"]

    books.move("charge", 400, 42)
    problem = advice(books)["commission_under_fees"]["problem"]
    assert "of B, C does not cover Stripe's fees, which are 10.5% of" in problem
