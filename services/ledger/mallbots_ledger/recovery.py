"""After a restore. Receipts and payouts come back as they were, and sales from their events."""

from dataclasses import replace

from mallbots_chassis.mapping import map_to
from mallbots_chassis.restore.recovery import Recovery
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.bookkeeping import lock_store, open_the_books, post_payout
from mallbots_ledger.domain.calendar import Calendar
from mallbots_ledger.domain.payout import Payout, Status
from mallbots_ledger.domain.receipt import Receipt
from mallbots_ledger.messages import CalendarEvent, PayoutEvent, ReceiptEvent
from mallbots_ledger.publishing import CALENDAR_PUBLISHER, PAYOUT_PUBLISHER, RECEIPT_PUBLISHER
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import CALENDARS, PAYOUTS, RECEIPTS, STORES

recovery = Recovery()


@recovery.take_back(RECEIPT_PUBLISHER)
def take_back_receipt(event: ReceiptEvent, known: Receipt | None, tx: Transaction) -> None:
    """The customer has it already, so it keeps its number."""
    RECEIPTS.save(tx, map_to(Receipt, event, predates_books=event.is_old))
    store = lock_store(tx, event.store_id)
    STORES.save(tx, replace(store, last_number=max(store.last_number, event.number)))


@recovery.take_back(PAYOUT_PUBLISHER)
def take_back_payout(
    event: PayoutEvent, known: Payout | None, tx: Transaction, settings: LedgerSettings
) -> None:
    """Its entries are posted again, or its store would be paid the same money twice."""
    payout = map_to(Payout, event)
    if known is None:
        post_payout(tx, replace(payout, status=Status.PENDING), settings)
    if payout.status is not Status.PENDING:
        post_payout(tx, payout, settings)
    PAYOUTS.save(tx, payout)


@recovery.take_back(CALENDAR_PUBLISHER)
def take_back_calendar(
    event: CalendarEvent, known: Calendar | None, tx: Transaction, settings: LedgerSettings
) -> None:
    calendar = map_to(Calendar, event, due_at=None)
    CALENDARS.save(tx, calendar.with_next_payout_day(tx.now, settings.time_zone))
    if calendar.opening_date and not (known and known.opening_date):
        open_the_books(tx)
