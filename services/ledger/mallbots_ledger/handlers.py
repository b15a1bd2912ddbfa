"""Messages in, and the payout days."""

from dataclasses import replace
from typing import Annotated

import sqlalchemy as sa

from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock, LockAll
from mallbots_chassis.messaging.redaction import redact_messages
from mallbots_chassis.messaging.times import sent_at
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.domain.accounts import Seller, Store
from mallbots_ledger.domain.calendar import Calendar
from mallbots_ledger.domain.payout import DuePayout, Payout
from mallbots_ledger.domain.sale import Disputed, Payment, Sale
from mallbots_ledger.messages import (
    ConfirmPayout,
    DisputesChanged,
    FailPayout,
    InvoicePaid,
    OrderCompleted,
    OrderNotesErased,
    RefundChanged,
    StoreChanged,
)
from mallbots_ledger.publishing import save_payout, save_sale
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import CALENDARS, DUE_PAYOUTS, PAYOUTS, SALES, STORES, sales, stores

handlers = Handlers()

OfItsId = Annotated[Sale | None, Lock(SALES, by=lambda event: event.id)]
OfItsOrder = Annotated[Sale | None, Lock(SALES, by=lambda event: event.order_id)]
ItsPayout = Annotated[Payout, Lock(PAYOUTS, by=lambda command: command.payout_id)]


@handlers.on
def hear_of_goods(
    event: OrderCompleted,
    known: OfItsId,
    # Declared, so that a batch locks its stores in one order.
    _: Annotated[dict[str, Store], LockAll(STORES, by=lambda e: [i.store_id for i in e.items])],
    tx: Transaction,
    settings: LedgerSettings,
) -> None:
    sale = known or Sale(event.id)
    if sale.order is None:
        save_sale(tx, replace(sale, order=event.order(), placed_at=event.created_at), settings)


@handlers.on
def erase_notes(
    event: OrderNotesErased,
    known: OfItsId,
    sellers: Annotated[
        dict[str, Store], LockAll(STORES, by=lambda e: [i.store_id for i in e.items])
    ],
    tx: Transaction,
    settings: LedgerSettings,
) -> None:
    """No note is read here, but a parked message or a dead letter may hold one."""
    # Once Kafka has compacted, a ledger that is new to the mall learns of the sale only from this.
    if event.status == "completed":
        hear_of_goods(event, known, sellers, tx, settings)
    redact_messages(tx, key=event.id, field="note")


@handlers.on
def hear_of_payment(
    event: InvoicePaid, known: OfItsId, tx: Transaction, settings: LedgerSettings
) -> None:
    sale, is_old = known or Sale(event.id), event.paid_at is None
    if sale.payment is None:
        payment = Payment(event.amount, event.waived, event.paid_at or sent_at(tx), is_old)
        save_sale(tx, replace(sale, payment=payment, is_old=is_old), settings)


@handlers.on
def hear_of_refund(
    event: RefundChanged, known: OfItsOrder, tx: Transaction, settings: LedgerSettings
) -> None:
    save_sale(tx, (known or Sale(event.order_id)).hear_of_refund(event.refund()), settings)


@handlers.on
def hear_of_disputes(
    event: DisputesChanged, known: OfItsOrder, tx: Transaction, settings: LedgerSettings
) -> None:
    disputed = Disputed(event.open, event.lost, event.version)
    save_sale(tx, (known or Sale(event.order_id)).hear_of_disputes(disputed), settings)


@handlers.timer(SALES)
def book_what_is_left(sale: Sale, tx: Transaction, settings: LedgerSettings) -> None:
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
        seller=Seller(event.name, event.legal_name, event.address, event.tax_number),
        owner_id=event.owner_id,
        members=event.members,
        payout_account=event.payout_account,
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
    command: ConfirmPayout, payout: ItsPayout, tx: Transaction, settings: LedgerSettings
) -> None:
    save_payout(tx, payout.pay(command.transfer_id), settings)


@handlers.on
def fail_payout(
    command: FailPayout, payout: ItsPayout, tx: Transaction, settings: LedgerSettings
) -> None:
    save_payout(tx, payout.fail(command.failure), settings)


@handlers.timer(CALENDARS)
def pay_every_store(calendar: Calendar, tx: Transaction, settings: LedgerSettings) -> None:
    for store in STORES.read_all(tx, tx.execute(sa.select(stores.c.id)).scalars()).values():
        if store.balance > 0:
            DUE_PAYOUTS.save(tx, DuePayout(store.id, due_at=tx.now))
    CALENDARS.save(tx, calendar.wound(tx.now, settings.time_zone))
