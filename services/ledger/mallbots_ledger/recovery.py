"""After a restore. Documents and payouts come back as they were, and sales from their events."""

from dataclasses import replace
from datetime import timedelta

import sqlalchemy as sa

from mallbots_chassis.mapping import map_to
from mallbots_chassis.restore.recovery import Loss, Recovery, tell_a_person
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.bookkeeping import (
    lock_store,
    open_the_books,
    post_forgotten_payout,
    post_payout,
)
from mallbots_ledger.domain.calendar import Calendar
from mallbots_ledger.domain.commission_invoice import THE_INVOICING, CommissionInvoice
from mallbots_ledger.domain.payout import Payout, Status
from mallbots_ledger.domain.receipt import Receipt
from mallbots_ledger.messages import (
    CalendarEvent,
    CommissionInvoiceEvent,
    PayoutEvent,
    ReceiptEvent,
)
from mallbots_ledger.publishing import (
    CALENDAR_PUBLISHER,
    COMMISSION_INVOICE_PUBLISHER,
    PAYOUT_PUBLISHER,
    RECEIPT_PUBLISHER,
)
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import (
    CALENDARS,
    COMMISSION_INVOICES,
    INVOICINGS,
    PAYOUTS,
    RECEIPTS,
    STORES,
    calendars,
    due_payouts,
    payouts,
)
from mallbots_mall.money import format_money

recovery = Recovery()

TRANSFERS_TASK, BANK_TASK = "transfers", "bank-payouts"
# For the refunds and disputes of the lost time to be booked, before a balance is paid out.
_TIME_TO_CATCH_UP = timedelta(hours=1)


@recovery.take_back(RECEIPT_PUBLISHER)
def take_back_receipt(event: ReceiptEvent, known: Receipt | None, tx: Transaction) -> None:
    """The customer has it already, so it keeps its number."""
    RECEIPTS.save(tx, map_to(Receipt, event, predates_books=event.is_old))
    store = lock_store(tx, event.store_id)
    STORES.save(tx, replace(store, last_number=max(store.last_number, event.number)))


@recovery.take_back(COMMISSION_INVOICE_PUBLISHER)
def take_back_commission_invoice(
    event: CommissionInvoiceEvent,
    known: CommissionInvoice | None,
    tx: Transaction,
    settings: LedgerSettings,
) -> None:
    """Its sales are booked again under today. An earlier month would lack them, and credit them."""
    today = tx.now.astimezone(settings.time_zone).date()
    INVOICINGS.save(tx, INVOICINGS.lock(tx, THE_INVOICING).skip_to(today))
    COMMISSION_INVOICES.save(tx, map_to(CommissionInvoice, event))


@recovery.take_back(PAYOUT_PUBLISHER)
def take_back_payout(
    event: PayoutEvent, known: Payout | None, tx: Transaction, settings: LedgerSettings
) -> None:
    """Its entries are posted again, or its store would be paid the same money twice."""
    payout = map_to(Payout, event)
    if known is None:
        post_forgotten_payout(tx, payout, settings)
    elif payout.status is not Status.PENDING:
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


@recovery.mend
def ask_for_the_lost_payouts(loss: Loss, database: Database) -> None:
    """Until they are booked, their stores seem to be owed that money again."""
    if not loss.is_in_kafka:
        database.run(_ask_for_transfers)
        database.run(_ask_for_bank_payouts)


@recovery.on_resume
def put_off_a_payout_day(tx: Transaction) -> None:
    earliest = tx.now + _TIME_TO_CATCH_UP
    for table in calendars, due_payouts:
        tx.execute(table.update().where(table.c.due_at < earliest).values(due_at=earliest))


def _ask_for_transfers(tx: Transaction) -> None:
    """`mallbots recover` brings them from the card processor, which ends the task."""
    detail = (
        "The card processor's transfers of the lost time are not booked, so their stores would be "
        "paid twice. Recover payments, and then the ledger again."
    )
    tell_a_person(tx, "transfers", detail, task=TRANSFERS_TASK)


def _ask_for_bank_payouts(tx: Transaction) -> None:
    """Of any mall that has stores, since one may have given up its account in the lost time."""
    stores = [STORES.parse(row) for row in tx.execute(STORES.select)]
    if stores:
        detail = (
            "Only the bank remembers those of the lost time. Book each that its statement shows "
            "with POST /ledger/lost-bank-payouts, or its store will be paid twice."
        )
        tell_a_person(tx, "payouts by bank", detail, task=BANK_TASK)
    is_unsent = sa.and_(payouts.c.status == Status.PENDING, payouts.c.account.is_(None))
    for row in tx.execute(PAYOUTS.select.where(is_unsent)).all():
        amount = format_money(row.amount, row.currency)
        detail = (
            f"Its payout of {amount} waits to be sent. The bank may have sent it already. "
            "If it was cancelled, and a later payout had its money, cancel it again."
        )
        tell_a_person(tx, f"store {row.store_id}", detail, task=BANK_TASK)
    for store in stores:
        if store.payout_account is None and store.balance > 0:
            detail = (
                f"{store.seller.name} is paid by bank and is owed money, which it may have had."
            )
            tell_a_person(tx, f"store {store.id}", detail, task=BANK_TASK)
