"""Messages out. A list can end only through here, so that no ending goes unannounced."""

from collections.abc import Collection, Mapping
from datetime import datetime

from mallbots_chassis.ids import new_id
from mallbots_chassis.messaging.times import sent_at
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.domain import Outcome, ShoppingList, Status
from mallbots_depot.lines import PLAIN, Line
from mallbots_depot.messages import (
    ListedItem,
    ListedSubstitute,
    ProductChanged,
    ScheduleEvent,
    ShoppingListEvent,
    StockEvent,
)
from mallbots_depot.pickers import published_name
from mallbots_depot.slots import Schedule
from mallbots_depot.stock import Stock, level_of
from mallbots_depot.tables import (
    ADJUSTMENTS,
    LISTS,
    PICKS,
    PRODUCTS,
    SCHEDULES,
    STOCK,
    ProductCopy,
    counts_of,
    take_turns_at_first_counts,
)

_DEPOT = "depot"


def save_outcome(tx: Transaction, outcome: Outcome, low: int) -> ShoppingList:
    """`low` is the number at which a product's level becomes low."""
    shopping, counts = outcome
    earlier = LISTS.before(tx, shopping.id)
    has_ended = shopping.status in (Status.COMPLETED, Status.CANCELLED) and not shopping.refusal
    is_amended = earlier is not None and earlier.status is shopping.status
    if has_ended and shopping != earlier:
        tx.publish(list_event(shopping), "amended" if is_amended else shopping.status)
    LISTS.save(tx, shopping)
    moved, changes = [], {}
    for count in counts:
        before = STOCK.lock(tx, count.id)
        STOCK.save(tx, count)
        changes[count.id] = count.on_hand - before.on_hand
        if changes[count.id] or level_of(count, low) != level_of(before, low):
            moved.append(count)
    adjusted = _note_movements(tx, earlier, shopping, changes) if earlier and has_ended else []
    moved += [count for count in counts if count.id in adjusted and count not in moved]
    stores = {line.product_id: line.store_id for line in shopping.lines}
    announce(tx, moved, "moved", low, stores)
    return shopping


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


def save_counts(
    tx: Transaction,
    counts: Collection[Stock],
    reason: str,
    made_by: str,
    low: int,
    stores: Mapping[str, str],
) -> None:
    """`stores` has the store of each product, where that is known."""
    for count in counts:
        before = STOCK.lock_if_any(tx, count.id)
        delta = count.on_hand - (before.on_hand if before else 0)
        STOCK.save(tx, count)
        note_adjustment(tx, count.id, delta, reason, made_by, tx.now)
    announce(tx, counts, "counted", low, stores)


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
            terms=None if line.terms == PLAIN else line.terms,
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


def note_product(tx: Transaction, event: ProductChanged, stock: Stock | None) -> None:
    """It publishes nothing, since a rebuild runs it too. The product's own event has its count."""
    PRODUCTS.keep(tx, ProductCopy(event.id, event.store_id, event.version))
    if event.first_count is not None and stock is None:
        take_turns_at_first_counts(tx, event.store_id)
        STOCK.save(tx, Stock(event.id).move(on_hand=event.first_count))
        note_adjustment(tx, event.id, event.first_count, "first count", "stores", sent_at(tx))


def note_adjustment(
    tx: Transaction, product_id: str, delta: int, reason: str, made_by: str, made_at: datetime
) -> None:
    entry = {"product_id": product_id, "delta": delta, "reason": reason}
    ADJUSTMENTS.add(tx, id=new_id(), made_by=made_by, made_at=made_at, **entry)


def announce(
    tx: Transaction, counts: Collection[Stock], name: str, low: int, stores: Mapping[str, str]
) -> None:
    """A restored depot takes its counts back from these events."""
    totals = counts_of(tx, [stock.id for stock in counts])
    for stock in counts:
        total, since = totals.get(stock.id, (0, tx.now))
        event = StockEvent(
            id=stock.id,
            store_id=stores.get(stock.id),
            on_hand=stock.on_hand,
            reserved=stock.reserved,
            available=stock.available,
            short=stock.short,
            level=level_of(stock, low),
            total_counted=total,
            counted_since=since,
            version=stock.version,
        )
        tx.publish(event, name)


def _note_movements(
    tx: Transaction, earlier: ShoppingList, shopping: ShoppingList, changes: Mapping[str, int]
) -> list[str]:
    """What the list accounts for is a pick, and the rest an adjustment. Returns those adjusted."""
    had, has, found = earlier.taken, shopping.taken, shopping.found
    is_pick, adjusted = shopping.was_picked and not earlier.was_picked, []
    for id_, change in changes.items():
        by_list = had[id_] - has[id_]
        picks = {"picked": -found[id_], "not found": by_list + found[id_]}
        for reason, delta in (picks if is_pick else {"returned": by_list}).items():
            if delta:
                entry = {"product_id": id_, "delta": delta, "reason": reason}
                PICKS.add(tx, id=new_id(), order_id=shopping.id, made_at=tx.now, **entry)
        if change != by_list:
            reason = "already taken off by a count" if is_pick else "perishable, so written off"
            note_adjustment(tx, id_, change - by_list, reason, _DEPOT, tx.now)
            adjusted.append(id_)
    return adjusted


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
