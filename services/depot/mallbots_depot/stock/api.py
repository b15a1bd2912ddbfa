"""The routes of a product's stock."""

from datetime import datetime
from typing import Annotated

from fastapi import Path, Query
from pydantic import Field

from mallbots_chassis.http.answers.paging import Page, Paging
from mallbots_chassis.http.auth import Caller
from mallbots_chassis.http.etags import IfMatch, require_match
from mallbots_chassis.http.models import Body, Id, Name, Tagged, View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import KEY_REQUIRED, Router
from mallbots_chassis.mapping import map_to
from mallbots_chassis.refusal import NotFound, Refusal
from mallbots_chassis.storage.restore_gate import Work
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.settings import DepotSettings
from mallbots_depot.stock import counting, history
from mallbots_depot.stock.counting import Basis, Kind, Place
from mallbots_depot.stock.figures import MAX_ON_HAND, BelowReserved, Stock
from mallbots_depot.stock.publishing import StockPublisher
from mallbots_depot.stock.stockroom import Stockroom, stock_of
from mallbots_depot.stores import Stores
from mallbots_depot.tables import PRODUCTS, STOCK

# After a restore, the shelves can be counted before anything is sold again.
router = Router("stock", writes_as=Work.CORRECTION)

ProductId = Annotated[str, Path(max_length=64)]
Unit = Annotated[
    str | None,
    Field(description="each, or kg: the figures are then grams. Null for a product just added."),
]


class NotCounted(Refusal):
    """The product has no count that could be adjusted."""

    code = NotFound.code
    status = NotFound.status


class Count(Body):
    on_hand: int = Field(strict=True, ge=0, le=MAX_ON_HAND, description="Pieces, or grams.")


class Adjustment(Body):
    delta: int = Field(
        strict=True, ge=-MAX_ON_HAND, le=MAX_ON_HAND, description="Pieces, or grams."
    )
    reason: Name


class StockView(Tagged):
    product_id: str
    unit: Unit
    on_hand: int
    reserved: int
    available: int
    short: int = Field(description="How much of what is reserved the shelf lacks.")


class Movement(View):
    made_at: datetime = Field(description="When it was recorded.")
    delta: int
    unit: Unit
    reason: str
    order_id: str | None
    made_by: str | None = Field(description="A user's id, or the part of the mall that did it.")


@router.get("/stock")
def list_stock(
    ids: Annotated[
        list[Id], Query(alias="product_id", max_length=200, description="May be repeated.")
    ],
    caller: Caller,
    tx: Transaction,
    stores: Stores,
) -> Page[StockView]:
    """Many products in one call. Those that are not counted are left out."""
    counted = {id_: stock for id_, stock in stock_of(tx, ids).items() if stock.is_counted}
    known = PRODUCTS.read_all(tx, counted)
    one_of_each_store = {product.store_id: id_ for id_, product in known.items()}
    for id_ in [*one_of_each_store.values(), *(counted.keys() - known.keys())]:
        stores.must_manage(id_, tx, caller)
    return Page(items=[_view(id_, stock) for id_, stock in counted.items()], next_cursor=None)


@router.get("/stock/{product_id}")
def get_stock(product_id: ProductId, caller: Caller, tx: Transaction, stores: Stores) -> StockView:
    """404 for a product that is not counted, and so never runs out."""
    stores.must_manage(product_id, tx, caller)
    stock = stock_of(tx, [product_id])[product_id]
    if not stock.is_counted:
        raise NotFound(STOCK.noun, product_id)
    return _view(product_id, stock)


@router.put("/stock/{product_id}", responses=refuses(BelowReserved))
def count_stock(
    product_id: ProductId,
    body: Count,
    caller: Caller,
    tx: Transaction,
    stores: Stores,
    settings: DepotSettings,
    if_match: IfMatch = None,
) -> StockView:
    """Count the shelf and the trolleys together, and so start counting the product."""
    stores.must_manage(product_id, tx, caller)
    room = Stockroom(tx, [product_id])
    stock = room[product_id]
    require_match(if_match, stock.version if stock.is_counted else None)
    stock.must_allow(body.on_hand)
    count = counting.Count(
        product_id=product_id,
        at=room.now,
        quantity=body.on_hand,
        basis=Basis.ON_HAND,
        reason="counted",
        made_by=caller.id,
    )
    room.record([count])
    StockPublisher(settings.low).save_counts(tx, room)
    return _view(product_id, room[product_id])


@router.post(
    "/stock/{product_id}/adjustments", dependencies=[KEY_REQUIRED], responses=refuses(BelowReserved)
)
def adjust_stock(
    product_id: ProductId,
    body: Adjustment,
    caller: Caller,
    tx: Transaction,
    stores: Stores,
    settings: DepotSettings,
    if_match: IfMatch = None,
) -> StockView:
    """Add a delivery or take off a loss, whatever else is selling at that moment."""
    stores.must_manage(product_id, tx, caller)
    room = Stockroom(tx, [product_id])
    stock = room[product_id]
    if not stock.is_counted:
        raise NotCounted(
            f"Product {product_id} has no count to adjust. "
            f"Count it first, with PUT /stock/{product_id} or POST /stock/counts."
        )
    require_match(if_match, stock.version)
    stock.must_allow_adjustment(body.delta)
    is_delivery = body.delta > 0
    move = counting.Move(
        product_id=product_id,
        at=room.now,
        quantity=abs(body.delta),
        kind=Kind.ADJUSTED,
        source=Place.GONE if is_delivery else Place.SHELF,
        destination=Place.SHELF if is_delivery else Place.GONE,
        reason=body.reason,
        made_by=caller.id,
    )
    room.record([move])
    StockPublisher(settings.low).save_counts(tx, room)
    return _view(product_id, room[product_id])


@router.get("/stock/{product_id}/movements")
def list_movements(
    product_id: ProductId, caller: Caller, tx: Transaction, stores: Stores, paging: Paging
) -> Page[Movement]:
    """Each change to `on_hand`, newest first."""
    stores.must_manage(product_id, tx, caller)
    stock = stock_of(tx, [product_id])[product_id]
    query = history.shown_to_people(stock.id)
    by = [query.selected_columns.made_at, query.selected_columns.id]
    return paging.of(
        tx,
        query,
        lambda row: Movement(**row._asdict(), unit=stock.known_unit),
        by=by,
        descending=True,
    )


def _view(product_id: str, stock: Stock) -> StockView:
    return map_to(StockView, stock, product_id=product_id, unit=stock.known_unit)
