"""Messages in."""

from collections.abc import Iterator
from typing import Annotated

from mallbots_chassis.messaging import parking
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import LockAll
from mallbots_chassis.messaging.times import sent_at
from mallbots_chassis.storage.transaction import Transaction
from mallbots_notifications.domain import Thread, thread_id
from mallbots_notifications.for_stores import noting
from mallbots_notifications.messages import (
    CustomerChanged,
    OrderApproved,
    OrderCancelled,
    OrderCompleted,
    OrderNews,
    OrderReady,
    OrderRejected,
    ProductChanged,
    RefundSucceeded,
    StockChanged,
    StoreChanged,
)
from mallbots_notifications.settings import NotificationsSettings
from mallbots_notifications.tables import CONTACTS, SKUS, STORES, THREADS, UNSENT_OF_CUSTOMER

handlers = Handlers()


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
    noting.note_order(tx, event)


@handlers.on
def tell_stores_of_collection(event: OrderCompleted, tx: Transaction) -> None:
    noting.note_order(tx, event)


@handlers.on
def tell_stores_of_stock(event: StockChanged, tx: Transaction) -> None:
    noting.note_stock(tx, event)


@handlers.on
def copy_store(event: StoreChanged, tx: Transaction) -> None:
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
    for thread in _threads(known, refund.order_id, refund.customer_id, settings):
        THREADS.save(tx, thread.refund(refund.id, refund.amount, refund.created_at, tx.now))
    noting.note_refund(tx, refund)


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


def _threads(
    known: dict[str, Thread], order_id: str, customer_id: str, settings: NotificationsSettings
) -> Iterator[Thread]:
    for channel in settings.channels:
        id_ = thread_id(order_id, channel)
        yield known.get(id_) or Thread(id_, order_id, customer_id, channel)
