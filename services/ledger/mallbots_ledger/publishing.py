"""The aggregates that the ledger publishes."""

from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.publishing import RowPublisher
from mallbots_ledger.messages import (
    CalendarEvent,
    CommissionInvoiceEvent,
    PayoutEvent,
    ReceiptEvent,
)
from mallbots_ledger.tables import CALENDARS, COMMISSION_INVOICES, PAYOUTS, RECEIPTS

RECEIPT_PUBLISHER = RowPublisher(
    RECEIPTS,
    event=lambda receipt: map_to(ReceiptEvent, receipt, is_old=receipt.predates_books),
    name=lambda _: "issued",
)
COMMISSION_INVOICE_PUBLISHER = RowPublisher(
    COMMISSION_INVOICES, event=CommissionInvoiceEvent.model_validate, name=lambda _: "issued"
)
PAYOUT_PUBLISHER = RowPublisher(PAYOUTS, event=PayoutEvent.model_validate, name=lambda p: p.status)
CALENDAR_PUBLISHER = RowPublisher(
    CALENDARS, event=CalendarEvent.model_validate, name=lambda _: "set"
)
