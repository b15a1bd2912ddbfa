"""The routes of stock counts."""

from datetime import datetime
from typing import Annotated

import sqlalchemy as sa
from fastapi import Path, Query
from pydantic import Field

from mallbots_chassis.http.auth import Caller, Principal
from mallbots_chassis.http.etags import IfMatch, require_match
from mallbots_chassis.http.models import Body, Id, Name, Tagged, View
from mallbots_chassis.http.paging import Page, Paging
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import KEY_REQUIRED, Router
from mallbots_chassis.storage.gate import Work
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.publishing import save_counts
from mallbots_depot.queries import Stores
from mallbots_depot.settings import DepotSettings
from mallbots_depot.stock import MAX_ON_HAND, BelowReserved, Level, Stock, level_of
from mallbots_depot.tables import PRODUCTS, STOCK, adjustments, picks

# After a restore, the shelves can be counted before anything is sold again.
router = Router("stock", writes_as=Work.CORRECTION)

ProductId = Annotated[str, Path(max_length=64)]

_SHARED = "id", "product_id", "made_at", "delta", "reason"
_MOVEMENTS = sa.union_all(
    sa.select(*adjustments.c[_SHARED], sa.null().label("order_id"), adjustments.c.made_by),
    sa.select(*picks.c[_SHARED], picks.c.order_id, sa.null()),
).subquery()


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
    short: int = Field(description="How far a count has left it below what is reserved.")


class Movement(View):
    made_at: datetime
    delta: int
    reason: str
    order_id: str | None
    made_by: str | None = Field(description="A user's id, or the part of the mall that did it.")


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
def get_stock(product_id: ProductId, caller: Caller, tx: Transaction, stores: Stores) -> StockView:
    """404 for a product that is not counted, and so never runs out."""
    stores.must_manage(product_id, tx, caller)
    return _view(STOCK.read(tx, product_id))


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
    """Set the count, and so start counting the product."""
    stores.must_manage(product_id, tx, caller)
    known = STOCK.lock_if_any(tx, product_id)
    require_match(if_match, known.version if known else None)
    counted = (known or Stock(product_id)).count(body.on_hand, tx.now)
    return _save(tx, counted, "counted", caller, settings)


@router.post(
    "/stock/{product_id}/adjustments", openapi_extra=KEY_REQUIRED, responses=refuses(BelowReserved)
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
    stock = STOCK.lock(tx, product_id)
    require_match(if_match, stock.version)
    return _save(tx, stock.adjust(body.delta, tx.now), body.reason, caller, settings)


@router.get("/stock/{product_id}/movements")
def list_movements(
    product_id: ProductId, caller: Caller, tx: Transaction, stores: Stores, paging: Paging
) -> Page[Movement]:
    """Each change to `on_hand`, newest first."""
    stores.must_manage(product_id, tx, caller)
    query = sa.select(_MOVEMENTS).where(_MOVEMENTS.c.product_id == product_id)
    by = [_MOVEMENTS.c.made_at, _MOVEMENTS.c.id]
    return paging.of(tx, query, Movement.model_validate, by=by, descending=True)


def _save(
    tx: Transaction, stock: Stock, reason: str, by: Principal, settings: DepotSettings
) -> StockView:
    stores = {each.id: each.store_id for each in PRODUCTS.read_all(tx, [stock.id]).values()}
    save_counts(tx, [stock], reason, by.id, settings.low_stock, stores)
    return _view(stock)


def _view(stock: Stock) -> StockView:
    return StockView(
        product_id=stock.id,
        on_hand=stock.on_hand,
        reserved=stock.reserved,
        available=stock.available,
        short=stock.short,
        version=stock.version,
    )
