"""An empty ledger takes back every field of what was published, but for those named here."""

from dataclasses import replace
from datetime import UTC, date, datetime
from functools import partial

import pytest

from mallbots_ledger import publishing
from mallbots_ledger.domain.accounts import BankAccount, Seller
from mallbots_ledger.domain.calendar import Calendar
from mallbots_ledger.domain.commission_invoice import CommissionInvoice, Issuer
from mallbots_ledger.domain.payout import Payout, Status
from mallbots_ledger.domain.receipt import Receipt, Tax
from mallbots_mall.sold_lines import SoldLine
from tests.support.restoring import recover
from tests.support.taking_back import lost_fields

NOON = datetime(2026, 1, 31, 12, tzinfo=UTC)


@pytest.fixture
def lost(start_service, back_up):
    ledger = start_service("ledger")
    return partial(lost_fields, ledger, back_up(ledger))


def test_a_receipt(lost):
    state = Receipt(
        id="receipt",
        kind="credit_note",
        store_id="deli",
        number=2,
        order_id="order",
        order_code="K7M2QX",
        customer_id="customer",
        seller=Seller("Deli", "Deli Ltd", "1 High Street", "GB1"),
        lines=(SoldLine("cheese", "brie", 400, 500, "deli", "Brie", "kg", 1250, 2000),),
        gross=500,
        taxes=(Tax(2000, 500, 83),),
        currency="EUR",
        issued_at=NOON,
        refund_id="refund",
        predates_books=True,
        version=2,
        corrects=1,
        issued_with=2,
    )

    assert lost(publishing.RECEIPT_PUBLISHER, state) == set()


def test_a_commission_invoice(lost):
    state = CommissionInvoice(
        id="invoice",
        kind="credit_note",
        number=2,
        store_id="deli",
        month=date(2025, 12, 1),
        issuer=Issuer("Hall Ltd", "1 Market Street", "GB9", 2000),
        store=Seller("Deli", "Deli Ltd", "1 High Street", "GB1"),
        gross=120,
        tax=20,
        commission_to_date=500,
        currency="EUR",
        issued_at=NOON,
        version=2,
    )

    assert lost(publishing.COMMISSION_INVOICE_PUBLISHER, state) == set()


def test_a_payout(lost):
    state = Payout("payout", "deli", 700, "EUR", "acct_1", NOON, Status.PAID, "tr_1", "Late.", 2)
    state = replace(state, bank_account=BankAccount("Deli Ltd", "12345678", "20-00-00"))

    assert lost(publishing.PAYOUT_PUBLISHER, state) == set()


def test_the_calendar(lost):
    state = Calendar("another", date(2026, 1, 1), ("mon", "thu"), version=2, due_at=NOON)
    state = replace(state, payout_day_of_month=5)

    # Its timer is set for the first payout day after the restore.
    assert lost(publishing.CALENDAR_PUBLISHER, state) == {"due_at"}


def test_receipts_and_payouts_outlive_a_restore(books, back_up):
    backup = back_up(books.rig)
    books.refund(books.sell(), 100, 1)
    payout = books.pay_out("a").json()["id"]
    books.rig.command("confirm-payout", payout_id=payout, transfer_id="tr_1")

    restored = backup.restore()
    assert recover(restored) == {}

    for query in "TABLE receipts ORDER BY id", "TABLE payouts", "TABLE stores ORDER BY id":
        assert restored.sql(query) == books.rig.sql(query)
