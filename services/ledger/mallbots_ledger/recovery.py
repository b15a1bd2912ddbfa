"""After a restore. Receipts and payouts come back as they were, and sales from their events."""

from dataclasses import replace

from mallbots_chassis.restore.recovery import Recovery
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.domain.calendar import Calendar
from mallbots_ledger.domain.payout import Payout, Status
from mallbots_ledger.domain.receipt import Receipt
from mallbots_ledger.messages import CalendarEvent, PayoutEvent, ReceiptEvent
from mallbots_ledger.publishing import (
    lock_store,
    post_payout,
    publish_calendar,
    publish_payout,
    publish_receipt,
)
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import CALENDARS, PAYOUTS, RECEIPTS, STORES, sales

recovery = Recovery()


@recovery.take_back(RECEIPTS, publish_receipt)
def take_back_receipt(event: ReceiptEvent, known: Receipt | None, tx: Transaction) -> None:
    """The customer has it already, so it keeps its number."""
    RECEIPTS.save(tx, Receipt(**dict(event)))
    store = lock_store(tx, event.store_id)
    STORES.save(tx, replace(store, last_number=max(store.last_number, event.number)))


@recovery.take_back(PAYOUTS, publish_payout)
def take_back_payout(
    event: PayoutEvent, known: Payout | None, tx: Transaction, settings: LedgerSettings
) -> None:
    """Otherwise its store would be owed the same money again."""
    payout = replace(Payout(**dict(event)), status=Status(event.status))
    if known is None:
        post_payout(tx, replace(payout, status=Status.PENDING), settings)
    if payout.status is not Status.PENDING:
        post_payout(tx, payout, settings)
    PAYOUTS.save(tx, payout)


@recovery.take_back(CALENDARS, publish_calendar)
def take_back_calendar(
    event: CalendarEvent, known: Calendar | None, tx: Transaction, settings: LedgerSettings
) -> None:
    calendar = Calendar(event.id, event.opening_date, event.payout_days, event.version)
    CALENDARS.save(tx, calendar.wound(tx.now, settings.time_zone))
    if calendar.opening_date and not (known and known.opening_date):
        tx.execute(sales.update().where(sales.c.is_old).values(due_at=tx.now))
