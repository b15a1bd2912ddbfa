"""What a product's event means for its stock: a first count, and a shelf that it continues."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated

from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import LockAll
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.messages import ProductChanged
from mallbots_depot.stock import history
from mallbots_depot.stock.counting import Basis, Count
from mallbots_depot.stock.figures import Shelves
from mallbots_depot.stock.stockroom import Stockroom
from mallbots_depot.tables import PRODUCTS, STOCK

handlers = Handlers()


def _products_named(event: ProductChanged) -> list[str]:
    return [event.id, event.continues] if event.continues else [event.id]


def _products_in_their_turn(event: ProductChanged, tx: Transaction) -> list[str]:
    """A store's new stock rows are added in turns. Like a bulk count, it takes its turn first."""
    if event.version == 1:
        tx.take_turns(event.store_id)
    return _products_named(event)


@handlers.on
def copy_product(
    event: ProductChanged,
    _stock: Annotated[Shelves, LockAll(STOCK, by=_products_in_their_turn)],
    tx: Transaction,
) -> None:
    """It publishes nothing, since a rebuild runs it too."""
    note_product(tx, event).save()


def note_product(tx: Transaction, event: ProductChanged) -> Stockroom:
    """Every event of a product repeats these facts, and the first that arrives acts on them."""
    PRODUCTS.keep(tx, event)
    room = Stockroom(tx, _products_named(event))
    room.describe(event.id, store_id=event.store_id, unit=event.terms.unit if event.terms else None)
    stock = room[event.id]
    is_news = stock.awaits == event.id
    if is_news:
        room.put(replace(stock, awaits=None))
    at = _moment_of_first_count(tx, event, room) if is_news else None
    if event.continues:
        room.pass_on(earlier_id=event.continues, product_id=event.id)
    if at and event.first_count is not None:
        count = Count(
            product_id=event.id,
            at=at,
            quantity=event.first_count,
            basis=Basis.ON_HAND,
            reason="first count",
            made_by="stores",
        )
        room.record([count])
    return room


def _moment_of_first_count(
    tx: Transaction, event: ProductChanged, room: Stockroom
) -> datetime | None:
    """When the event's count takes effect. None if it has none, or a newer one has overtaken it."""
    stock, at = room[event.id], tx.sent_at
    if event.first_count is None or stock.has_a_count_after(at):
        return None
    # A count of this product or of a later one is newer whatever the clocks say, unless it is
    # backdated. And any count or adjustment of an earlier product is older.
    if stock.is_counted and history.has_a_count_that_is_not_backdated(tx, stock.id):
        return None
    if event.continues and (earlier := room[event.continues]).is_counted:
        return max(at, history.last_counted_or_adjusted_at(tx, earlier.id) or at)
    return at
