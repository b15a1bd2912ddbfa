"""The messages that change a shopping list, and the end of a picker's lease.

A handler that moves goods declares their `_stock`, so that a whole batch locks it in one query.
"""

from dataclasses import replace
from typing import Annotated

from mallbots_chassis.messaging import redaction
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock, LockAll
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.messages import (
    CancelShoppingList,
    CreateShoppingList,
    InitiateShopping,
    InvoiceChanged,
    OrderCompleted,
    OrderNotesErased,
    RestockGoods,
)
from mallbots_depot.picking import domain
from mallbots_depot.picking.domain import OutOfStock, ShoppingList
from mallbots_depot.picking.publishing import LIST_PUBLISHER, list_event
from mallbots_depot.picking.saving import save_list
from mallbots_depot.settings import DepotSettings
from mallbots_depot.stock.figures import Shelves
from mallbots_depot.stock.stockroom import must_have_heard_of, stock_of
from mallbots_depot.tables import LISTS, STOCK

handlers = Handlers()

_ITS_LIST = Lock(LISTS, by=lambda command: command.order_id)


def _wanted_products(command: CreateShoppingList) -> list[str]:
    return [item.product_id for item in command.items]


def _reserved_products(command: CancelShoppingList, tx: Transaction) -> list[str]:
    shopping = LISTS.lock_if_any(tx, command.order_id)
    return shopping.product_ids if shopping else []


def _collected_products(event: OrderCompleted, tx: Transaction) -> list[str]:
    shopping = LISTS.lock_if_any(tx, event.id)
    return shopping.product_ids if shopping else []


def _if_amended(invoice: InvoiceChanged) -> str | None:
    return invoice.id if invoice.taken_off else None


def _products_taken_off(invoice: InvoiceChanged) -> list[str]:
    return [goods.product_id for goods in invoice.taken_off]


@handlers.on
def create_shopping_list(
    command: CreateShoppingList,
    known: Annotated[ShoppingList | None, _ITS_LIST],
    _stock: Annotated[Shelves, LockAll(STOCK, by=_wanted_products)],
    tx: Transaction,
    settings: DepotSettings,
) -> OutOfStock | None:
    command = redaction.without_redacted(tx, command, key=command.order_id, field="note")
    shelves = stock_of(tx, _wanted_products(command), lock=True)
    if known is None:
        must_have_heard_of(shelves.values())
    shopping = domain.create_list(
        known, command.order_id, command.lines(), command.stores, shelves, tx.now, command.slot_id
    )
    refusal = save_list(tx, shopping, settings.low).refusal
    return OutOfStock(refusal) if refusal else None


@handlers.on
def initiate_shopping(
    command: InitiateShopping, shopping: Annotated[ShoppingList, _ITS_LIST], tx: Transaction
) -> None:
    LIST_PUBLISHER.save(tx, shopping.make_available())


@handlers.on
def cancel_shopping_list(
    command: CancelShoppingList,
    known: Annotated[ShoppingList | None, _ITS_LIST],
    _stock: Annotated[Shelves, LockAll(STOCK, by=_reserved_products)],
    tx: Transaction,
    settings: DepotSettings,
) -> None:
    save_list(tx, domain.cancel_list(known, command.order_id, tx.now), settings.low)


@handlers.on
def put_back_what_was_taken_off(
    invoice: InvoiceChanged,
    shopping: Annotated[ShoppingList | None, Lock(LISTS, by=_if_amended)],
    _stock: Annotated[Shelves, LockAll(STOCK, by=_products_taken_off)],
    tx: Transaction,
    settings: DepotSettings,
) -> None:
    if shopping:
        save_list(tx, shopping.take_off(invoice.taken_off), settings.low)


@handlers.on
def restock_goods(
    command: RestockGoods,
    shopping: Annotated[ShoppingList, _ITS_LIST],
    _stock: Annotated[Shelves, LockAll(STOCK, by=lambda c: [x.product_id for x in c.in_all])],
    tx: Transaction,
    settings: DepotSettings,
) -> None:
    save_list(tx, shopping.restock(command.in_all), settings.low)


@handlers.on
def note_collection(
    event: OrderCompleted,
    shopping: Annotated[ShoppingList | None, Lock(LISTS, by=lambda event: event.id)],
    _stock: Annotated[Shelves, LockAll(STOCK, by=_collected_products)],
    tx: Transaction,
    settings: DepotSettings,
) -> None:
    if shopping:
        save_list(tx, shopping.collect(said_at=tx.sent_at, now=tx.now), settings.low)


@handlers.on
def erase_notes(order: OrderNotesErased, tx: Transaction, settings: DepotSettings) -> None:
    redaction.redact_messages(tx, key=order.id, field="note")
    shopping = LISTS.lock_if_any(tx, order.id)
    if shopping and order.status == "completed":
        # After compaction, this event is all that says that the bag has gone.
        shopping = save_list(tx, shopping.collect(said_at=tx.sent_at, now=tx.now), settings.low)
    if shopping is None or all(line.terms.note is None for line in shopping.lines):
        return
    lines = tuple(replace(line, terms=replace(line.terms, note=None)) for line in shopping.lines)
    LIST_PUBLISHER.save(tx, replace(shopping, lines=lines))
    redaction.redact_answers(tx, redaction.answer_mentions(order.id), field="note")
    if shopping.has_ended:
        # Release 0.2.0 published the notes. Kafka drops that record only for a newer one.
        tx.publish(list_event(shopping), "amended")


@handlers.timer(LISTS)
def end_lease(shopping: ShoppingList, tx: Transaction) -> None:
    LIST_PUBLISHER.save(tx, shopping.end_lease())
