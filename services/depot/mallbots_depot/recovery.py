"""After a restore. The lists come back first, and move their goods as they did the first time.

Each product's newest event is then taken as a count, since it has all that happened until then.
The stock keeps its version until that step, which would otherwise find it up to date.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from mallbots_chassis.messages import Event
from mallbots_chassis.messaging import redaction
from mallbots_chassis.messaging.times import sent_at
from mallbots_chassis.restore.recovery import FirstHandling, Loss, Recovery, tell_a_person
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.domain import Line, ShoppingList, Status, Stop
from mallbots_depot.lines import Offer
from mallbots_depot.messages import (
    CreateShoppingList,
    ListedSubstitute,
    ProductChanged,
    ReserveSlot,
    ScheduleEvent,
    ShoppingListEvent,
    StockEvent,
    WantedItem,
)
from mallbots_depot.movements import Basis, Count
from mallbots_depot.products import note_product
from mallbots_depot.provisional_counts import TAKEN_BACK
from mallbots_depot.publishing import list_event, publish_schedule, publish_stock
from mallbots_depot.slots import Booking, Schedule
from mallbots_depot.stock import LowStock, ShortMark, Stock
from mallbots_depot.stockroom import Stockroom, move_goods
from mallbots_depot.tables import BOOKINGS, LISTS, SCHEDULES, STOCK, open_lists_of

recovery = Recovery()


class PublishedItem(WantedItem):
    picked: int | None
    substitute: ListedSubstitute | None = None
    taken_off: int = 0
    returned: int = 0

    def lines(self, now: datetime) -> Iterator[Line]:
        """Its own, and its substitute's."""
        own = replace(self.line(), taken_off=self.taken_off, returned=self.returned)
        yield own
        if other := self.substitute:
            sold = own.terms.unit, other.perishable, other.price, other.tax_rate, other.min_age
            offer = Offer(other.product_id, own.store_id, other.name, other.quantity, *sold)
            line = own.stood_in_for_by(offer, now)
            yield replace(line, taken_off=other.taken_off, returned=other.returned)


class PublishedList(Event):
    """A list as any release has published it."""

    type = ShoppingListEvent.type

    status: Status
    bot_id: str | None
    items: list[PublishedItem]
    version: int
    shelf: str | None = None
    chilled: bool = False


@recovery.recall
def recall_product(event: ProductChanged, tx: Transaction) -> None:
    note_product(tx, event).save(keep_versions=True)


@recovery.recall
def recall_reservation(command: CreateShoppingList, first: FirstHandling, tx: Transaction) -> None:
    """An order that was promised its goods gets them, whatever the restored count says."""
    if LISTS.lock_if_any(tx, command.order_id):
        return
    command = redaction.without_redacted(tx, command, key=command.order_id, field="note")
    if first.refusal:
        shopping = ShoppingList(command.order_id, Status.CANCELLED, first.at, refusal=first.refusal)
    else:
        lines, stops = tuple(command.lines()), tuple(command.stops())
        shopping = ShoppingList(command.order_id, Status.PENDING, first.at, lines, stops)
    _save(tx, replace(shopping, slot_id=command.slot_id), first.at)


@recovery.recall
def recall_booking(command: ReserveSlot, first: FirstHandling, tx: Transaction) -> None:
    """Likewise, an order keeps the slot that it was promised."""
    if BOOKINGS.lock_if_any(tx, command.order_id) is None:
        slot_id = None if first.refusal else command.slot_id
        BOOKINGS.save(tx, Booking(command.order_id, slot_id, bool(slot_id), first.refusal))


@recovery.take_back(SCHEDULES, publish_schedule)
def take_back_schedule(event: ScheduleEvent, known: Schedule | None, tx: Transaction) -> None:
    SCHEDULES.save(tx, Schedule(**event.model_dump()))


def publish_list(tx: Transaction, shopping: ShoppingList) -> None:
    if shopping.has_ended and not shopping.refusal:
        tx.publish(list_event(shopping), shopping.status)


@recovery.take_back(LISTS, publish_list)
def take_back_list(event: PublishedList, known: ShoppingList | None, tx: Transaction) -> None:
    ended_at = sent_at(tx)
    lines = [line for item in event.items for line in item.lines(ended_at)]
    if known is None:
        # Its command has left Kafka, and only that had the stores' names.
        stops = tuple(Stop(id_, id_, "") for id_ in sorted({line.store_id for line in lines}))
        known = ShoppingList(event.id, event.status, ended_at, stores=stops)
    picked = {item.line().line_id: item.picked for item in event.items if item.picked is not None}
    stored = {line.line_id: line for line in known.ordered_lines}

    def as_it_ended(line: Line) -> Line:
        """An event has neither the marks nor the customer's note."""
        own = stored.get(line.line_id, line)
        return replace(own, taken_off=line.taken_off, returned=line.returned)

    missing = {x.line_id: x.quantity - picked[x.line_id] for x in lines if x.line_id in picked}
    shopping = replace(
        known,
        status=event.status,
        bot_id=event.bot_id,
        published_bot_id=event.bot_id,
        was_picked=bool(picked),
        lines=tuple(map(as_it_ended, lines)),
        missing={line_id: units for line_id, units in missing.items() if units},
        shelf=event.shelf,
        chilled=event.chilled,
        due_at=None,
        version=event.version,
    )
    _save(tx, shopping, ended_at)


def publish_count(tx: Transaction, stock: Stock) -> None:
    publish_stock(tx, stock, "counted", LowStock())


@recovery.take_back(STOCK, publish_count)
def take_back_count(event: StockEvent, known: Stock | None, tx: Transaction) -> None:
    at = min(sent_at(tx), tx.now)
    STOCK.save(tx, replace(known or Stock(event.id, event.store_id), version=event.version))
    stock = Stockroom(tx, [event.id])[event.id]
    # The product that continues it may have been added with a count of its own.
    if stock.id != event.id and stock.has_a_count_after(at):
        return
    # The event's figure lacks what pickers did not find, which must not be written off again.
    for mark in set(stock.short_marks) - set(event.short_marks):
        _take_back_mark(tx, replace(mark, substitute=None), at, still_looking=True)
    for mark in set(event.short_marks) - set(stock.short_marks):
        _take_back_mark(tx, mark, at, still_looking=False)
    room = Stockroom(tx, [event.id], now=at)
    count = Count(
        product_id=event.id,
        at=room.now,
        quantity=event.on_hand,
        basis=Basis.ON_HAND,
        reason=TAKEN_BACK,
        made_by="recovery",
    )
    room.record([count])
    totals = replace(
        room[event.id], total_counted=event.total_counted, counted_since=event.counted_since
    )
    room.put(totals)
    room.save(keep_versions=True)


@recovery.mend
def name_what_to_count(loss: Loss, database: Database) -> None:
    def tell(tx: Transaction) -> None:
        for row in tx.execute(STOCK.select.where(STOCK.table.c.short > 0)).all():
            if _was_sold_since_its_count(tx, stock := STOCK.parse(row)):
                detail = f"Orders took {stock.short} more than was counted in."
                tell_a_person(tx, f"product {stock.id}", f"{detail} None is on sale: count it.")
        if not loss.is_in_kafka:
            detail = "Sales may be missing from the counts. Count the shelves before you resume."
            tell_a_person(tx, "all stock", detail)

    database.run(tell)


def _was_sold_since_its_count(tx: Transaction, stock: Stock) -> bool:
    """Nothing is sold while a count leaves it short. If it was, a delivery has been lost."""
    return any(
        stock.id in shopping.product_ids and not stock.has_a_count_after(shopping.created_at)
        for shopping in open_lists_of(tx, stock.store_id or "")
    )


def _take_back_mark(tx: Transaction, mark: ShortMark, at: datetime, *, still_looking: bool) -> None:
    shopping = LISTS.lock_if_any(tx, mark.order_id)
    if shopping and not shopping.has_ended:
        marked = shopping.line(mark.line_id).mark(mark.picked, at, still_looking=still_looking)
        ousted = shopping.substitutes.get(mark.line_id)
        lines = [
            marked if line.line_id == mark.line_id else line
            for line in shopping.lines
            if line is not ousted
        ]
        if mark.substitute:
            lines.append(marked.stood_in_for_by(mark.substitute, at))
        _save(tx, replace(shopping, lines=tuple(lines)), at)


def _save(tx: Transaction, shopping: ShoppingList, at: datetime) -> None:
    room = move_goods(tx, LISTS.before(tx, shopping.id), shopping, at=min(at, tx.now))
    for stock in room.shelves.values():
        room.put(replace(stock, short=stock.lacking()))
    room.save(keep_versions=True)
    LISTS.save(tx, shopping)
