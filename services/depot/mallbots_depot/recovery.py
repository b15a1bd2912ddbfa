"""After a restore. The counts and the lists come back first, and the stock follows from them."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

import sqlalchemy as sa

from mallbots_chassis.messages import Event
from mallbots_chassis.restoring.records import time_of
from mallbots_chassis.restoring.recovery import FirstTime, Loss, Recovery, tell_a_person
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.domain import Line, ShoppingList, Status, Stock, Stop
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
from mallbots_depot.publishing import (
    announce,
    list_event,
    note_adjustment,
    note_product,
    publish_schedule,
)
from mallbots_depot.settings import LOW_STOCK
from mallbots_depot.slots import Booking, Schedule
from mallbots_depot.tables import BOOKINGS, LISTS, PRODUCTS, SCHEDULES, STOCK, counted_at, counts_of

recovery = Recovery()

_RECOVERY = "recovery"
# The counts that differ from what the adjustments and the lists add up to.
_OUT_OF_STEP = sa.text("""
    WITH by_lists AS (
        SELECT product_id AS id,
               sum(reserved) FILTER (WHERE status NOT IN ('completed', 'cancelled')) AS reserved,
               sum(reserved - CASE status WHEN 'cancelled' THEN found ELSE least(found, back) END)
                   FILTER (WHERE was_picked) AS taken
        FROM shopping_lists list,
             jsonb_to_recordset(list.lines)
                 AS line(line_id text, product_id text, quantity bigint, reserved bigint,
                         taken_off bigint, returned bigint),
             LATERAL (SELECT coalesce(taken_off + returned, 0) AS back, least(reserved, quantity
                 - coalesce((list.missing->>coalesce(line_id, product_id))::bigint, 0)) AS found) p
        WHERE reserved > 0 GROUP BY product_id
    ), due AS (
        SELECT id, (added - coalesce(taken, 0))::bigint AS on_hand,
               coalesce(reserved, 0)::bigint AS reserved
        FROM (SELECT product_id AS id, sum(delta) AS added FROM stock_adjustments GROUP BY 1) counts
        LEFT JOIN by_lists USING (id)
    )
    SELECT due.* FROM due JOIN stock USING (id)
    WHERE (due.on_hand, due.reserved) <> (stock.on_hand, stock.reserved)
""")


class PublishedItem(WantedItem):
    picked: int | None
    substitute: ListedSubstitute | None = None
    taken_off: int = 0
    returned: int = 0

    def lines(self, now: datetime) -> Iterator[Line]:
        """Its own, and its substitute's. Neither has reserved anything yet."""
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


def publish_count(tx: Transaction, stock: Stock) -> None:
    stores = {each.id: each.store_id for each in PRODUCTS.read_all(tx, [stock.id]).values()}
    announce(tx, [stock], "counted", LOW_STOCK, stores)


@recovery.take_back(STOCK, publish_count)
def take_back_count(event: StockEvent, known: Stock | None, tx: Transaction) -> None:
    total, _ = counts_of(tx, [event.id]).get(event.id, (0, None))
    if known is None or total != event.total_counted:
        made_at = tx.now if known else event.counted_since
        delta, reason = event.total_counted - total, "taken back after a restore"
        note_adjustment(tx, event.id, delta, reason, _RECOVERY, made_at)
    stock = known or Stock(event.id)
    STOCK.save(tx, replace(stock, version=event.version, short=max(stock.short, event.short)))


@recovery.recall
def recall_first_count(event: ProductChanged, tx: Transaction) -> None:
    """Before the reservations, which would otherwise take its product as uncounted."""
    note_product(tx, event, STOCK.lock_if_any(tx, event.id))


@recovery.recall
def recall_reservation(command: CreateShoppingList, first: FirstTime, tx: Transaction) -> None:
    """An order that was promised its goods gets them, whatever the restored count says."""
    if LISTS.lock_if_any(tx, command.order_id):
        return
    if first.refusal:
        shopping = ShoppingList(command.order_id, Status.CANCELLED, first.at, refusal=first.refusal)
    else:
        lines, stops = _reserving(tx, command.lines(), first), tuple(command.stops())
        shopping = ShoppingList(command.order_id, Status.PENDING, first.at, lines, stops)
    LISTS.save(tx, replace(shopping, slot_id=command.slot_id))


@recovery.recall
def recall_booking(command: ReserveSlot, first: FirstTime, tx: Transaction) -> None:
    """Likewise, an order keeps the slot that it was promised."""
    if BOOKINGS.lock_if_any(tx, command.order_id) is None:
        slot_id = None if first.refusal else command.slot_id
        BOOKINGS.save(tx, Booking(command.order_id, slot_id, bool(slot_id), first.refusal))


@recovery.take_back(SCHEDULES, publish_schedule)
def take_back_schedule(event: ScheduleEvent, known: Schedule | None, tx: Transaction) -> None:
    SCHEDULES.save(tx, Schedule(**event.model_dump()))


def publish_list(tx: Transaction, shopping: ShoppingList) -> None:
    if shopping.status in (Status.COMPLETED, Status.CANCELLED) and not shopping.refusal:
        tx.publish(list_event(shopping), shopping.status)


@recovery.take_back(LISTS, publish_list)
def take_back_list(event: PublishedList, known: ShoppingList | None, tx: Transaction) -> None:
    ended = FirstTime(time_of(tx.cause) if tx.cause else tx.now)
    lines = _reserving(tx, [line for item in event.items for line in item.lines(ended.at)], ended)
    if known is None:
        # Its command has left Kafka, and only that had the stores' names.
        stops = tuple(Stop(id_, id_, "") for id_ in sorted({line.store_id for line in lines}))
        known = ShoppingList(event.id, event.status, ended.at, lines, stops)
    picked = {item.line().line_id: item.picked for item in event.items if item.picked is not None}
    reserved = {line.line_id: line.reserved for line in known.ordered_lines}

    def as_it_ended(line: Line) -> Line:
        units = reserved.get(line.line_id, line.reserved)
        weighed = picked.get(line.line_id) if line.is_weighed and units else None
        return replace(line, reserved=weighed or units)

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
    LISTS.save(tx, shopping)


@recovery.mend
def work_out_the_stock(loss: Loss, database: Database) -> None:
    def work_out(tx: Transaction) -> None:
        rows = tx.execute(_OUT_OF_STEP).all()
        shelves = STOCK.lock_all(tx, [row.id for row in rows])
        for row in rows:
            id_, on_hand, reserved = row.id, row.on_hand, row.reserved
            # A count may have left it short before the restore, which is no loss.
            known = shelves[id_]
            if (short := max(reserved - known.short, 0) - on_hand) > 0:
                on_hand += short
                note_adjustment(tx, id_, short, "sold, but never counted in", _RECOVERY, tx.now)
                detail = f"Orders took {short} more than was counted in. None is on sale: count it."
                tell_a_person(tx, f"product {id_}", detail)
            STOCK.save(
                tx,
                Stock(
                    id_,
                    on_hand,
                    reserved,
                    known.version + 1,
                    max(0, reserved - on_hand),
                    known.counted_at,
                ),
            )
        if not loss.is_in_kafka:
            detail = "Sales may be missing from the counts. Count the shelves before you resume."
            tell_a_person(tx, "all stock", detail)

    database.run(work_out)


def _reserving(tx: Transaction, lines: list[Line], first: FirstTime) -> tuple[Line, ...]:
    counted = counted_at(tx, [line.product_id for line in lines], first.at)
    return tuple(
        replace(line, reserved=line.quantity if line.product_id in counted else 0) for line in lines
    )
