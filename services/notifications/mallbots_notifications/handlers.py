"""Messages in."""

from dataclasses import replace
from typing import Annotated

from mallbots_chassis.mapping import map_to
from mallbots_chassis.messaging import parking, redaction
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock, LockAll
from mallbots_chassis.storage.transaction import Transaction
from mallbots_notifications.for_customers.keeping_receipts import keep_receipt
from mallbots_notifications.for_customers.pickups import Pickup
from mallbots_notifications.for_customers.threads import Channel, Kind, Thread, thread_id
from mallbots_notifications.for_stores import new_owner, queueing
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
    ReceiptIssued,
    RefundSucceeded,
    StockChanged,
    StoreChanged,
)
from mallbots_notifications.settings import NotificationsSettings
from mallbots_notifications.tables import (
    CONTACTS,
    PICKUPS,
    SCHEDULES,
    SKUS,
    STORES,
    THREADS,
    UNSENT_OF_CUSTOMER,
    lock_threads,
)

handlers = Handlers()
handlers.prefetch(queueing.read_ahead)
handlers.keep(SCHEDULES)
handlers.keep(SKUS)


def _thread_ids(event: OrderNews | RefundSucceeded, settings: NotificationsSettings) -> list[str]:
    order_id = event.order_id if isinstance(event, RefundSucceeded) else event.id
    return [thread_id(order_id, channel) for channel in settings.channels]


# Declared, so that a whole batch's are locked in one query.
KnownThreads = Annotated[dict[str, Thread], LockAll(THREADS, by=_thread_ids)]
KnownEmailThread = Annotated[
    Thread | None, Lock(THREADS, by=lambda event: thread_id(event.order_id, Channel.EMAIL))
]


@handlers.on
def tell_of_order(
    event: OrderApproved | OrderReady | OrderRejected | OrderCancelled,
    known: KnownThreads,
    tx: Transaction,
    settings: NotificationsSettings,
) -> None:
    order = event.order()
    for thread in lock_threads(tx, event.id, event.customer_id, settings.channels):
        THREADS.save(tx, thread.add_order_news(order, event.created_at, tx.now))
    versions_told = [thread.order.version for thread in known.values() if thread.order]
    queueing.queue_order(tx, event, version_told=max(versions_told, default=None))


@handlers.on
def follow_the_invoice(
    invoice: InvoiceChanged,
    known: Annotated[Pickup | None, Lock(PICKUPS, by=lambda invoice: invoice.id)],
    tx: Transaction,
    settings: NotificationsSettings,
) -> None:
    # A charged invoice has been paid for, and its goods still wait at the counter.
    is_open, collect_by = invoice.status in ("open", "charged"), invoice.collect_by or tx.now
    told = map_to(
        Pickup, invoice, collect_by=collect_by, is_open=is_open, remind_at=None, due_at=None
    )
    pickup = PICKUPS.save(tx, told.merged_with(known, tx.now, settings.reminder_lead))
    if pickup.needs_card and not (known and known.needs_card):
        _remind(tx, pickup, Kind.NEW_CARD, str(pickup.version), settings)


@handlers.timer(PICKUPS)
def remind(pickup: Pickup, tx: Transaction, settings: NotificationsSettings) -> None:
    _remind(tx, PICKUPS.save(tx, replace(pickup, due_at=None)), Kind.REMINDER, "", settings)


@handlers.on
def tell_stores_of_collection(event: OrderCompleted, tx: Transaction) -> None:
    queueing.queue_order(tx, event)


@handlers.on
def tell_stores_of_stock(event: StockChanged, tx: Transaction) -> None:
    queueing.queue_stock(tx, event)


@handlers.on
def copy_store(event: StoreChanged, tx: Transaction) -> None:
    new_owner.remove_previous_owners_webhooks(tx, event)
    STORES.keep(tx, event)


@handlers.on
def tell_of_refund(
    refund: RefundSucceeded, _: KnownThreads, tx: Transaction, settings: NotificationsSettings
) -> None:
    # Goods can come back for nothing, which is news only to the stores.
    channels = settings.channels if refund.amount else []
    for thread in lock_threads(tx, refund.order_id, refund.customer_id, channels):
        THREADS.save(tx, thread.add_refund(refund.id, refund.amount, refund.created_at, tx.now))
    queueing.queue_refund(tx, refund)


@handlers.on
def send_receipt(event: ReceiptIssued, _: KnownEmailThread, tx: Transaction) -> None:
    keep_receipt(tx, event)


@handlers.on
def erase_notes(order: OrderNotesErased, tx: Transaction) -> None:
    """No note is read here, but a parked message or a dead letter may hold one."""
    redaction.redact_messages(tx, key=order.id, field="note")


@handlers.on
def copy_contact(event: CustomerChanged, tx: Transaction) -> None:
    CONTACTS.keep(tx, event)
    if event.name is None:
        parking.forget_earlier(tx)
        return
    # The pending ones are locked too, since `NoticeCalls` may be skipping one at this moment.
    unsent = tx.execute_unflushed(UNSENT_OF_CUSTOMER, {"customer": event.id}).scalars()
    for thread in THREADS.lock_all(tx, unsent).values():
        THREADS.save(tx, thread.after_customer_registered(tx.sent_at, tx.now))


def _remind(
    tx: Transaction, pickup: Pickup, kind: Kind, key: str, settings: NotificationsSettings
) -> None:
    for thread in lock_threads(tx, pickup.id, pickup.customer_id, settings.channels):
        THREADS.save(tx, thread.add_reminder(kind, key, tx.now))
