"""Taking back the stock after a restore, and naming what a person must count."""

from dataclasses import replace

from mallbots_chassis.restore.recovery import Loss, tell_a_person
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.messages import ProductChanged, StockEvent
from mallbots_depot.picking.queries import open_lists_of
from mallbots_depot.picking.recovery import take_back_mark
from mallbots_depot.stock.counting import Basis, Count
from mallbots_depot.stock.figures import Stock
from mallbots_depot.stock.new_products import note_product
from mallbots_depot.stock.provisional_counts import TAKEN_BACK
from mallbots_depot.stock.stockroom import Stockroom, stock_of
from mallbots_depot.tables import STOCK


def recall_product(event: ProductChanged, tx: Transaction) -> None:
    note_product(tx, event).save(keep_versions=True)


def take_back_count(event: StockEvent, known: Stock | None, tx: Transaction) -> None:
    at = min(tx.sent_at, tx.now)
    STOCK.save(tx, replace(known or Stock(event.id, event.store_id), version=event.version))
    stock = Stockroom(tx, [event.id])[event.id]
    # The product that continues it may have been added with a count of its own.
    if stock.id != event.id and stock.has_a_count_after(at):
        return
    # The event's figure lacks what pickers did not find, which must not be written off again.
    for mark in set(stock.short_marks) - set(event.short_marks):
        take_back_mark(tx, replace(mark, substitute=None), at, still_looking=True)
    for mark in set(event.short_marks) - set(stock.short_marks):
        take_back_mark(tx, mark, at, still_looking=False)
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
    lists = open_lists_of(tx, stock.store_id or "")
    since = [shopping for shopping in lists if not stock.has_a_count_after(shopping.created_at)]
    sold = stock_of(tx, {id_ for shopping in since for id_ in shopping.product_ids})
    return any(each.id == stock.id for each in sold.values())
