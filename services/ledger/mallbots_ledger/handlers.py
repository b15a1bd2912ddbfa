"""Messages in, the payout days and the ends of months."""

from dataclasses import replace
from typing import Annotated

import sqlalchemy as sa

from mallbots_chassis.mapping import map_to
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock, LockAll
from mallbots_chassis.messaging.redaction import redact_messages
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.bookkeeping import post_balance_transaction, save_payout, save_sale
from mallbots_ledger.domain.accounts import Seller, Store
from mallbots_ledger.domain.balance_transaction import BalanceTransaction
from mallbots_ledger.domain.calendar import Calendar
from mallbots_ledger.domain.commission_invoice import Invoicing
from mallbots_ledger.domain.payout import DuePayout, Payout
from mallbots_ledger.domain.sale import Disputed, Payment, Refund, Sale
from mallbots_ledger.invoicing import invoice_closed_months
from mallbots_ledger.messages import (
    BalanceTransactionRead,
    ConfirmPayout,
    DisputesChanged,
    FailPayout,
    InvoicePaid,
    OrderCompleted,
    OrderNotesErased,
    RefundChanged,
    StoreChanged,
)
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import (
    BALANCE_TRANSACTIONS,
    BALANCES,
    CALENDARS,
    DUE_PAYOUTS,
    INVOICINGS,
    PAYOUTS,
    SALES,
    STORES,
    TRANSFERS,
    sales,
    stores,
)

handlers = Handlers()
handlers.keep(BALANCES)
handlers.keep(TRANSFERS)

KnownSale = Annotated[Sale | None, Lock(SALES, by=lambda event: event.id)]
SaleOfOrder = Annotated[Sale | None, Lock(SALES, by=lambda event: event.order_id)]
# Declared, so that a batch locks its stores in one order.
Sellers = Annotated[dict[str, Store], LockAll(STORES, by=lambda e: [i.store_id for i in e.items])]
NamedPayout = Annotated[Payout, Lock(PAYOUTS, by=lambda command: command.payout_id)]


@handlers.on
def record_order(
    event: OrderCompleted, known: KnownSale, _: Sellers, tx: Transaction, settings: LedgerSettings
) -> None:
    sale = known or Sale(event.id)
    if sale.order is None:
        save_sale(tx, replace(sale, order=event.order(), placed_at=event.created_at), settings)


@handlers.on
def erase_notes(
    event: OrderNotesErased,
    known: KnownSale,
    sellers: Sellers,
    tx: Transaction,
    settings: LedgerSettings,
) -> None:
    """No note is read here, but a parked message or a dead letter may hold one."""
    # Once Kafka has compacted, a ledger that is new to the mall learns of the sale only from this.
    if event.status == "completed":
        record_order(event, known, sellers, tx, settings)
    redact_messages(tx, key=event.id, field="note")


@handlers.on
def record_payment(
    event: InvoicePaid, known: KnownSale, tx: Transaction, settings: LedgerSettings
) -> None:
    sale = known or Sale(event.id)
    if sale.payment is None:
        payment = Payment(event.amount, event.waived, event.paid_at or tx.sent_at)
        save_sale(tx, replace(sale, payment=payment, predates_books=not event.paid_at), settings)


@handlers.on
def record_refund(
    event: RefundChanged, known: SaleOfOrder, tx: Transaction, settings: LedgerSettings
) -> None:
    refund = map_to(Refund, event, parts=None, is_reversed=False)
    save_sale(tx, (known or Sale(event.order_id)).record_refund(refund), settings)


@handlers.on
def record_disputes(
    event: DisputesChanged, known: SaleOfOrder, tx: Transaction, settings: LedgerSettings
) -> None:
    disputed = map_to(Disputed, event)
    save_sale(tx, (known or Sale(event.order_id)).record_disputes(disputed), settings)


@handlers.on
def record_balance_transaction(
    event: BalanceTransactionRead,
    known: Annotated[BalanceTransaction | None, Lock(BALANCE_TRANSACTIONS, by=lambda e: e.id)],
    tx: Transaction,
    settings: LedgerSettings,
) -> None:
    if known and event.version <= known.version:
        return
    moved = BALANCE_TRANSACTIONS.save(tx, map_to(BalanceTransaction, event))
    for order_id, amount in moved.withdrawals_since(known).items():
        sale = SALES.lock_if_any(tx, order_id) or Sale(order_id)
        save_sale(tx, sale.record_withdrawal(amount), settings)
    if known is None:
        post_balance_transaction(tx, moved, settings)


@handlers.timer(SALES)
def book_without_waiting(sale: Sale, tx: Transaction, settings: LedgerSettings) -> None:
    save_sale(tx, sale, settings, in_turn=False)


@handlers.on
def copy_store(
    event: StoreChanged,
    known: Annotated[Store | None, Lock(STORES, by=lambda event: event.id)],
    tx: Transaction,
) -> None:
    store = known or Store(event.id)
    if event.version < store.version:
        return
    copied = replace(
        store,
        version=event.version,
        seller=map_to(Seller, event),
        owner_id=event.owner_id,
        members=event.members,
        payout_account=event.payout_account,
        bank_account=event.bank_account,
        commissions=event.commissions,
    )
    STORES.save(tx, copied)
    if store.last_number and (news := event.commissions[len(store.commissions) :]):
        # This event may be late, and orders placed since may be booked at the old rate.
        placed_since = sales.c.placed_at >= min(each.since for each in news)
        of_it = sales.c.booked["commission_rates"].has_key(store.id)
        tx.execute(sales.update().where(placed_since, of_it).values(due_at=tx.now))


@handlers.on
def confirm_payout(
    command: ConfirmPayout, payout: NamedPayout, tx: Transaction, settings: LedgerSettings
) -> None:
    save_payout(tx, payout.pay(command.transfer_id), settings)


@handlers.on
def fail_payout(
    command: FailPayout, payout: NamedPayout, tx: Transaction, settings: LedgerSettings
) -> None:
    save_payout(tx, payout.fail(command.failure), settings)


@handlers.timer(CALENDARS)
def pay_every_store(calendar: Calendar, tx: Transaction, settings: LedgerSettings) -> None:
    for store in STORES.read_all(tx, tx.execute(sa.select(stores.c.id)).scalars()).values():
        if store.balance > 0:
            DUE_PAYOUTS.save(tx, DuePayout(store.id, due_at=tx.now))
    CALENDARS.save(tx, calendar.with_next_payout_day(tx.now, settings.time_zone))


@handlers.timer(INVOICINGS)
def close_the_month(invoicing: Invoicing, tx: Transaction, settings: LedgerSettings) -> None:
    invoice_closed_months(tx, invoicing, settings)
