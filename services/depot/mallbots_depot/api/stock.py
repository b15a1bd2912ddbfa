"""The routes of stock counts."""

from typing import Annotated

from fastapi import Depends, Path, Query
from pydantic import Field

from mallbots_chassis.http.auth import Principal, with_role
from mallbots_chassis.http.etags import IfMatch, require_match
from mallbots_chassis.http.models import Body, Id, Name, Tagged, View
from mallbots_chassis.http.paging import Page
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import KEY_REQUIRED, Router
from mallbots_chassis.storage.gate import Work
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.domain import MAX_ON_HAND, BelowReserved, Level, Stock, level_of
from mallbots_depot.publishing import announce_count, note_adjustment
from mallbots_depot.queries import Stores
from mallbots_depot.settings import DepotSettings
from mallbots_depot.tables import STOCK

# After a restore, the shelves can be counted before anything is sold again.
router = Router("stock", writes_as=Work.CORRECTION)

Keeper = Annotated[Principal, Depends(with_role("staff", "merchant"))]
ProductId = Annotated[str, Path(max_length=64)]


class Count(Body):
    on_hand: int = Field(strict=True, ge=0, le=MAX_ON_HAND)


class Adjustment(Body):
    delta: int = Field(strict=True, ge=-MAX_ON_HAND, le=MAX_ON_HAND)
    reason: Name


class StockView(Tagged):
    product_id: str
    on_hand: int
    reserved: int
    available: int


class Availability(View):
    product_id: str
    level: Level


@router.get("/stock/availability")
def get_availability(
    ids: Annotated[
        list[Id], Query(alias="product_id", max_length=200, description="May be repeated.")
    ],
    tx: Transaction,
    settings: DepotSettings,
) -> Page[Availability]:
    """For anyone. A product that is not counted never runs out, so it is `in_stock`."""
    shelves = STOCK.read_all(tx, ids)
    items = [
        Availability(product_id=id_, level=level_of(shelves.get(id_), settings.low_stock))
        for id_ in dict.fromkeys(ids)
    ]
    return Page(items=items, next_cursor=None)


@router.get("/stock/{product_id}")
def get_stock(product_id: ProductId, caller: Keeper, tx: Transaction, stores: Stores) -> StockView:
    """404 for a product that is not counted, and so never runs out."""
    stores.must_manage(product_id, tx, caller)
    return _view(STOCK.read(tx, product_id))


@router.put("/stock/{product_id}", responses=refuses(BelowReserved))
def count_stock(
    product_id: ProductId,
    body: Count,
    caller: Keeper,
    tx: Transaction,
    stores: Stores,
    if_match: IfMatch = None,
) -> StockView:
    """Set the count, and so start counting the product."""
    stores.must_manage(product_id, tx, caller)
    known = STOCK.lock_if_any(tx, product_id)
    require_match(if_match, known.version if known else None)
    return _recount(tx, known or Stock(product_id), body.on_hand, "counted", caller)


@router.post(
    "/stock/{product_id}/adjustments", openapi_extra=KEY_REQUIRED, responses=refuses(BelowReserved)
)
def adjust_stock(
    product_id: ProductId,
    body: Adjustment,
    caller: Keeper,
    tx: Transaction,
    stores: Stores,
    if_match: IfMatch = None,
) -> StockView:
    """Add a delivery or take off a loss, whatever else is selling at that moment."""
    stores.must_manage(product_id, tx, caller)
    stock = STOCK.lock(tx, product_id)
    require_match(if_match, stock.version)
    return _recount(tx, stock, stock.on_hand + body.delta, body.reason, caller)


def _recount(tx: Transaction, stock: Stock, on_hand: int, reason: str, by: Principal) -> StockView:
    counted = STOCK.save(tx, stock.count(on_hand))
    note_adjustment(tx, stock.id, on_hand - stock.on_hand, reason, by.id, tx.now)
    announce_count(tx, counted)
    return _view(counted)


def _view(stock: Stock) -> StockView:
    return StockView(
        product_id=stock.id,
        on_hand=stock.on_hand,
        reserved=stock.reserved,
        available=stock.available,
        version=stock.version,
    )
