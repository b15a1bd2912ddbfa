"""What a product's event means for its stock: a first count, and a shelf that it continues."""

from dataclasses import replace

from mallbots_chassis.messaging.times import sent_at
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot import history
from mallbots_depot.messages import ProductChanged
from mallbots_depot.movements import Basis, Count
from mallbots_depot.stockroom import Stockroom
from mallbots_depot.tables import PRODUCTS, ProductCopy


def products_named(event: ProductChanged) -> list[str]:
    return [event.id, event.continues] if event.continues else [event.id]


def note_product(tx: Transaction, event: ProductChanged) -> Stockroom:
    """Every event of a product repeats these facts, and the first that arrives acts on them."""
    PRODUCTS.keep(tx, ProductCopy(event.id, event.store_id, event.version))
    room = Stockroom(tx, products_named(event))
    room.describe(event.id, store_id=event.store_id, unit=event.terms.unit if event.terms else None)
    stock = room[event.id]
    is_news = stock.awaits == event.id
    if is_news:
        room.put(replace(stock, awaits=None))
    if event.continues:
        room.pass_on(earlier_id=event.continues, product_id=event.id)
    # Any count of this product or of a later one is newer, whatever the clocks say.
    if is_news and event.first_count is not None and not stock.is_counted:
        at = sent_at(tx)
        if room[event.id].is_counted:
            # And any count or adjustment of an earlier product is older.
            at = max(at, history.last_counted_or_adjusted_at(tx, room[event.id].id) or at)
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
