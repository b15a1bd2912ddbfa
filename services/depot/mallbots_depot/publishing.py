"""Messages out. A list can end only through here, so that no ending goes unannounced."""

from collections.abc import Collection, Mapping
from datetime import datetime

from mallbots_chassis.ids import new_id
from mallbots_chassis.messaging.times import sent_at
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.domain import Outcome, ShoppingList, Status, Stock, level_of
from mallbots_depot.messages import ListedItem, ProductChanged, ShoppingListEvent, StockEvent
from mallbots_depot.pickers import published_name
from mallbots_depot.tables import (
    ADJUSTMENTS,
    LISTS,
    PICKS,
    PRODUCTS,
    STOCK,
    ProductCopy,
    counts_of,
    take_turns_at_first_counts,
)

_DEPOT = "depot"


def save_outcome(tx: Transaction, outcome: Outcome, low: int) -> ShoppingList:
    """`low` is the number at which a product's level becomes low."""
    shopping, counts = outcome
    has_ended = shopping.status in (Status.COMPLETED, Status.CANCELLED) and not shopping.refusal
    if has_ended and shopping != LISTS.before(tx, shopping.id):
        tx.publish(list_event(shopping), shopping.status)
    LISTS.save(tx, shopping)
    moved, found, reserved = [], shopping.found, shopping.reserved
    for count in counts:
        before = STOCK.lock(tx, count.id)
        STOCK.save(tx, count)
        if count.on_hand != before.on_hand or level_of(count, low) != level_of(before, low):
            moved.append(count)
        if shopping.was_picked:
            delta = count.on_hand - before.on_hand
            _note_pick(tx, shopping, count.id, delta, found[count.id], reserved[count.id])
    stores = {line.product_id: line.store_id for line in shopping.lines}
    announce(tx, moved, "moved", low, stores)
    return shopping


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
    items = [
        ListedItem(
            line_id=line.line_id,
            product_id=line.product_id,
            store_id=line.store_id,
            name=line.name,
            quantity=line.quantity,
            picked=shopping.picked(line),
        )
        for line in shopping.lines
    ]
    return ShoppingListEvent(
        id=shopping.id,
        status=shopping.status,
        bot_id=published_name(shopping),
        items=items,
        version=shopping.version,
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


def _note_pick(
    tx: Transaction, shopping: ShoppingList, product_id: str, moved: int, found: int, reserved: int
) -> None:
    changes = {"returned": found}
    if shopping.status is Status.COMPLETED:
        changes = {"picked": -found, "not found": found - reserved}
        if spared := moved + reserved:
            reason = "already taken off by a count"
            note_adjustment(tx, product_id, spared, reason, _DEPOT, tx.now)
    for reason, delta in changes.items():
        if delta:
            entry = {"product_id": product_id, "delta": delta, "reason": reason}
            PICKS.add(tx, id=new_id(), order_id=shopping.id, made_at=tx.now, **entry)
