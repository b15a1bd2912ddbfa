"""Messages in."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from mallbots_chassis.messaging import parking, redaction
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock, LockAll
from mallbots_chassis.messaging.times import sent_at
from mallbots_chassis.storage.transaction import Transaction
from mallbots_notifications.domain import Channel, Kind, Thread, thread_id
from mallbots_notifications.for_stores import new_owner, noting
from mallbots_notifications.messages import (
    CustomerChanged,
    InvoiceChanged,
    OrderApproved,
    OrderCancelled,
    OrderCompleted,
    OrderNews,
    OrderNotesErased,
    OrderReady,
    OrderRejected,
    ProductChanged,
    ReceiptIssued,
    RefundSucceeded,
    ScheduleChanged,
    StockChanged,
    StoreChanged,
)
from mallbots_notifications.pickups import Pickup
from mallbots_notifications.settings import NotificationsSettings
from mallbots_notifications.tables import (
    CONTACTS,
    DEPOTS,
    PICKUPS,
    RECEIPTS,
    SKUS,
    STORES,
    THREADS,
    UNSENT_OF_CUSTOMER,
)

handlers = Handlers()
handlers.prefetch(noting.read_ahead)


def _threads_of_order(event: OrderNews, settings: NotificationsSettings) -> list[str]:
    return [thread_id(event.id, channel) for channel in settings.channels]


def _threads_of_refund(refund: RefundSucceeded, settings: NotificationsSettings) -> list[str]:
    return [thread_id(refund.order_id, channel) for channel in settings.channels]


@handlers.on
def tell_of_order(
    event: OrderApproved | OrderReady | OrderRejected | OrderCancelled,
    known: Annotated[dict[str, Thread], LockAll(THREADS, by=_threads_of_order)],
    tx: Transaction,
    settings: NotificationsSettings,
) -> None:
    order = event.order()
    for thread in _threads(known, event.id, event.customer_id, settings):
        THREADS.save(tx, thread.follow(order, event.created_at, tx.now))
    versions_told = [thread.order.version for thread in known.values() if thread.order]
    noting.note_order(tx, event, version_told=max(versions_told, default=None))


@handlers.on
def follow_the_invoice(
    invoice: InvoiceChanged,
    known: Annotated[Pickup | None, Lock(PICKUPS, by=lambda invoice: invoice.id)],
    tx: Transaction,
    settings: NotificationsSettings,
) -> None:
    # A charged invoice has been paid for, and its goods still wait at the counter.
    is_open, collect_by = invoice.status in ("open", "charged"), invoice.collect_by or tx.now
    told = Pickup(
        invoice.id, invoice.customer_id, collect_by, is_open, invoice.needs_card, invoice.version
    )
    lead = settings.reminder_lead if is_open else None
    pickup = PICKUPS.save(tx, told.after(known, tx.now, lead))
    if pickup.needs_card and not (known and known.needs_card):
        _nudge(tx, pickup, Kind.NEW_CARD, str(pickup.version), settings)


@handlers.timer(PICKUPS)
def remind(pickup: Pickup, tx: Transaction, settings: NotificationsSettings) -> None:
    _nudge(tx, PICKUPS.save(tx, replace(pickup, due_at=None)), Kind.REMINDER, "", settings)


@handlers.on
def copy_schedule(event: ScheduleChanged, tx: Transaction) -> None:
    DEPOTS.keep(tx, event)


@handlers.on
def tell_stores_of_collection(event: OrderCompleted, tx: Transaction) -> None:
    noting.note_order(tx, event)


@handlers.on
def tell_stores_of_stock(event: StockChanged, tx: Transaction) -> None:
    noting.note_stock(tx, event)


@handlers.on
def copy_store(event: StoreChanged, tx: Transaction) -> None:
    new_owner.end_the_last_owners_webhooks(tx, event)
    STORES.keep(tx, event)


@handlers.on
def copy_sku(event: ProductChanged, tx: Transaction) -> None:
    SKUS.keep(tx, event)


@handlers.on
def tell_of_refund(
    refund: RefundSucceeded,
    known: Annotated[dict[str, Thread], LockAll(THREADS, by=_threads_of_refund)],
    tx: Transaction,
    settings: NotificationsSettings,
) -> None:
    # Goods can come back for nothing, which is news only to the stores.
    threads = _threads(known, refund.order_id, refund.customer_id, settings)
    for thread in threads if refund.amount else ():
        THREADS.save(tx, thread.refund(refund.id, refund.amount, refund.created_at, tx.now))
    noting.note_refund(tx, refund)


@handlers.on
def send_receipt(event: ReceiptIssued, tx: Transaction) -> None:
    receipt = event.receipt()
    if event.is_old or not receipt.is_worth_an_email(tx.now):
        return
    id_ = thread_id(event.order_id, Channel.EMAIL)
    thread = THREADS.lock_if_any(tx, id_) or Thread(
        id_, event.order_id, event.customer_id, Channel.EMAIL
    )
    THREADS.save(tx, thread.receipt(receipt.id, receipt.issued_at, tx.now))
    RECEIPTS.save(tx, RECEIPTS.lock_if_any(tx, receipt.id) or receipt)


@handlers.on
def erase_notes(order: OrderNotesErased, tx: Transaction) -> None:
    """No note is read here, but a parked message or a dead letter may hold one."""
    redaction.redact_messages(tx, key=order.id, field="note")


@handlers.on
def copy_contact(event: CustomerChanged, tx: Transaction) -> None:
    CONTACTS.keep(tx, event.contact())
    if event.name is None:
        parking.forget_earlier(tx)
        return
    # The pending ones are locked too, since the courier may be skipping one at this moment.
    unsent = tx.execute_unflushed(UNSENT_OF_CUSTOMER, {"customer": event.id}).scalars()
    for thread in THREADS.lock_all(tx, unsent).values():
        THREADS.save(tx, thread.hear_of_customer(sent_at(tx), tx.now))


def _nudge(
    tx: Transaction, pickup: Pickup, kind: Kind, key: str, settings: NotificationsSettings
) -> None:
    known = THREADS.lock_all(tx, [thread_id(pickup.id, channel) for channel in settings.channels])
    for thread in _threads(known, pickup.id, pickup.customer_id, settings):
        THREADS.save(tx, thread.nudge(kind, key, tx.now))


def _threads(
    known: dict[str, Thread], order_id: str, customer_id: str, settings: NotificationsSettings
) -> Iterator[Thread]:
    for channel in settings.channels:
        id_ = thread_id(order_id, channel)
        yield known.get(id_) or Thread(id_, order_id, customer_id, channel)
