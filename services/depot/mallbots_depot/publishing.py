"""Messages out. A list can end only through here, so that no ending goes unannounced."""

from dataclasses import replace

from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.domain import ShoppingList
from mallbots_depot.lines import PLAIN, Line, Terms
from mallbots_depot.messages import (
    ListedItem,
    ListedSubstitute,
    ScheduleEvent,
    ShoppingListEvent,
    StockEvent,
)
from mallbots_depot.pickers import published_name
from mallbots_depot.slots import Schedule
from mallbots_depot.stock import LowStock, Stock
from mallbots_depot.stockroom import Stockroom, move_goods
from mallbots_depot.tables import LISTS, SCHEDULES


def save_list(tx: Transaction, shopping: ShoppingList, low: LowStock) -> ShoppingList:
    """Save it together with what it does to the stock."""
    earlier = LISTS.before(tx, shopping.id)
    if earlier and shopping.has_ended and shopping.version > earlier.version:
        is_amended = earlier.status is shopping.status
        tx.publish(list_event(shopping), "amended" if is_amended else shopping.status)
    for before, after in move_goods(tx, earlier, shopping).save():
        has_moved = (after.on_hand, after.short_marks) != (before.on_hand, before.short_marks)
        if has_moved or low.level_of(after) != low.level_of(before):
            publish_stock(tx, after, "moved", low)
    return LISTS.save(tx, shopping)


def save_counts(tx: Transaction, room: Stockroom, low: LowStock) -> None:
    for _, stock in room.save():
        publish_stock(tx, stock, "counted", low)


def save_schedule(tx: Transaction, schedule: Schedule) -> Schedule:
    publish_schedule(tx, schedule)
    return SCHEDULES.save(tx, schedule)


def publish_schedule(tx: Transaction, schedule: Schedule) -> None:
    event = ScheduleEvent(
        id=schedule.id,
        hours=dict(schedule.hours),
        closed_dates=schedule.closed_dates,
        slot_minutes=schedule.slot_minutes,
        capacity=schedule.capacity,
        lead_minutes=schedule.lead_minutes,
        place=schedule.place,
        version=schedule.version,
    )
    tx.publish(event, "set")


def list_event(shopping: ShoppingList) -> ShoppingListEvent:
    substitutes = shopping.substitutes
    items = [
        ListedItem(
            line_id=line.line_id,
            product_id=line.product_id,
            store_id=line.store_id,
            name=line.name,
            quantity=line.quantity,
            picked=shopping.picked(line),
            terms=_published_terms(line),
            substitute=_listed_substitute(substitutes.get(line.line_id)),
            taken_off=line.taken_off,
            returned=line.returned,
        )
        for line in shopping.ordered_lines
    ]
    return ShoppingListEvent(
        id=shopping.id,
        status=shopping.status,
        bot_id=published_name(shopping),
        items=items,
        version=shopping.version,
        shelf=shopping.shelf,
        chilled=shopping.chilled,
    )


def publish_stock(tx: Transaction, stock: Stock, happening: str, low: LowStock) -> None:
    """A restored depot takes its counts back from these events. Uncounted stock has none."""
    if stock.counted_since is None:
        return
    event = StockEvent(
        id=stock.id,
        store_id=stock.store_id,
        on_hand=stock.on_hand,
        reserved=stock.reserved,
        available=stock.available,
        short=stock.short,
        level=low.level_of(stock),
        total_counted=stock.total_counted,
        counted_since=stock.counted_since,
        short_marks=stock.short_marks,
        version=stock.version,
    )
    tx.publish(event, happening)


def _published_terms(line: Line) -> Terms | None:
    """Without the customer's note, which must not outlive their erasure."""
    terms = replace(line.terms, note=None)
    return None if terms == PLAIN else terms


def _listed_substitute(line: Line | None) -> ListedSubstitute | None:
    if line is None or line.stands_in is None:
        return None
    return ListedSubstitute(
        product_id=line.product_id,
        name=line.name,
        price=line.stands_in.price,
        quantity=line.quantity,
        tax_rate=line.stands_in.tax_rate,
        min_age=line.stands_in.min_age,
        perishable=line.terms.perishable,
        taken_off=line.taken_off,
        returned=line.returned,
    )
