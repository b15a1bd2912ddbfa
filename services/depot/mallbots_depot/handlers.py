"""Messages in, and the end of a bot's lease.

A handler that moves goods declares their `_stock`, so that a whole batch locks it in one query.
"""

from dataclasses import replace
from typing import Annotated

from mallbots_chassis.messaging import redaction
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock, LockAll
from mallbots_chassis.messaging.times import sent_at
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot import domain, slots
from mallbots_depot.domain import OutOfStock, ShoppingList
from mallbots_depot.messages import (
    CancelShoppingList,
    CreateShoppingList,
    InitiateShopping,
    InvoiceChanged,
    OrderCompleted,
    OrderNotesErased,
    ProductChanged,
    ReleaseSlot,
    ReserveSlot,
    RestockGoods,
    StoreChanged,
)
from mallbots_depot.products import note_product, products_named
from mallbots_depot.publishing import list_event, save_list
from mallbots_depot.settings import DepotSettings
from mallbots_depot.slots import THE_SCHEDULE, Booking, Schedule, SlotFull
from mallbots_depot.stock import Shelves
from mallbots_depot.stockroom import must_have_heard_of, stock_of
from mallbots_depot.tables import (
    BOOKINGS,
    LISTS,
    SCHEDULES,
    STOCK,
    STORES,
    StoreCopy,
    booked_after,
    take_turns_at_new_stock,
)
from mallbots_mall.pickup import Slot

handlers = Handlers()

_ITS_LIST = Lock(LISTS, by=lambda command: command.order_id)
_ITS_BOOKING = Lock(BOOKINGS, by=lambda command: command.order_id)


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
    lines, stops = command.lines(), command.stops()
    shelves = stock_of(tx, _wanted_products(command), lock=True)
    if known is None:
        must_have_heard_of(shelves.values())
    shopping = domain.create_list(
        known, command.order_id, lines, stops, shelves, tx.now, command.slot_id
    )
    refusal = save_list(tx, shopping, settings.low).refusal
    return OutOfStock(refusal) if refusal else None


@handlers.on
def initiate_shopping(
    command: InitiateShopping, shopping: Annotated[ShoppingList, _ITS_LIST], tx: Transaction
) -> None:
    LISTS.save(tx, shopping.make_available())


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
def reserve_slot(
    command: ReserveSlot,
    # Its lock makes bookings take turns, so each counts those before it.
    schedule: Annotated[Schedule | None, Lock(SCHEDULES, by=lambda _: THE_SCHEDULE)],
    known: Annotated[Booking | None, _ITS_BOOKING],
    tx: Transaction,
    settings: DepotSettings,
) -> SlotFull | None:
    if known is None:
        slot, remaining = Slot.named(command.slot_id), None
        if schedule and slot in schedule.slots(settings.time_zone, tx.now, settings.longest_wait):
            remaining = schedule.remaining(slot, booked_after(tx, slot.starts_at))
        capacity = schedule.capacity if schedule else 0
        known = BOOKINGS.save(tx, slots.book(command.order_id, slot, remaining, capacity))
    return SlotFull(known.refusal) if known.refusal else None


@handlers.on
def release_slot(
    command: ReleaseSlot, known: Annotated[Booking | None, _ITS_BOOKING], tx: Transaction
) -> None:
    BOOKINGS.save(tx, slots.release(known, command.order_id))


@handlers.on
def put_back_what_was_taken_off(
    invoice: InvoiceChanged,
    shopping: Annotated[ShoppingList | None, Lock(LISTS, by=_if_amended)],
    _stock: Annotated[Shelves, LockAll(STOCK, by=_products_taken_off)],
    tx: Transaction,
    settings: DepotSettings,
) -> None:
    if shopping:
        in_all = {(x.line_id, x.product_id): x.quantity for x in invoice.taken_off}
        save_list(tx, shopping.take_off(in_all), settings.low)


@handlers.on
def restock_goods(
    command: RestockGoods,
    shopping: Annotated[ShoppingList, _ITS_LIST],
    _stock: Annotated[Shelves, LockAll(STOCK, by=lambda c: [x.product_id for x in c.in_all])],
    tx: Transaction,
    settings: DepotSettings,
) -> None:
    in_all = {(x.line_id, x.product_id): x.quantity for x in command.in_all}
    save_list(tx, shopping.restock(in_all), settings.low)


@handlers.on
def note_collection(
    event: OrderCompleted,
    shopping: Annotated[ShoppingList | None, Lock(LISTS, by=lambda event: event.id)],
    _stock: Annotated[Shelves, LockAll(STOCK, by=_collected_products)],
    tx: Transaction,
    settings: DepotSettings,
) -> None:
    if shopping:
        save_list(tx, shopping.collect(said_at=sent_at(tx), now=tx.now), settings.low)


@handlers.on
def erase_notes(order: OrderNotesErased, tx: Transaction, settings: DepotSettings) -> None:
    redaction.redact_messages(tx, key=order.id, field="note")
    shopping = LISTS.lock_if_any(tx, order.id)
    if shopping and order.status == "completed":
        # After compaction, this event is all that says that the bag has gone.
        shopping = save_list(tx, shopping.collect(said_at=sent_at(tx), now=tx.now), settings.low)
    if shopping is None or all(line.terms.note is None for line in shopping.lines):
        return
    lines = tuple(replace(line, terms=replace(line.terms, note=None)) for line in shopping.lines)
    LISTS.save(tx, replace(shopping, lines=lines))
    redaction.redact_answers(tx, redaction.answer_mentions(order.id), field="note")
    if shopping.has_ended:
        # Release 0.2.0 published the notes. Kafka drops that record only for a newer one.
        tx.publish(list_event(shopping), "amended")


@handlers.timer(LISTS)
def end_lease(shopping: ShoppingList, tx: Transaction) -> None:
    LISTS.save(tx, shopping.end_lease())


def _products_in_their_turn(event: ProductChanged, tx: Transaction) -> list[str]:
    """The store's turn comes before its rows, as in a bulk count, or the two could deadlock."""
    if event.version == 1:
        take_turns_at_new_stock(tx, event.store_id)
    return products_named(event)


@handlers.on
def copy_product(
    event: ProductChanged,
    _stock: Annotated[Shelves, LockAll(STOCK, by=_products_in_their_turn)],
    tx: Transaction,
) -> None:
    """It publishes nothing, since a rebuild runs it too."""
    note_product(tx, event).save()


@handlers.on
def copy_store(event: StoreChanged, tx: Transaction) -> None:
    STORES.keep(
        tx,
        StoreCopy(
            event.id, event.owner_id, event.version, event.members, event.version, event.location
        ),
    )
