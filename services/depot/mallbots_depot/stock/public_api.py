"""What anyone may know of the stock, with no token."""

from typing import Annotated

from fastapi import Query
from pydantic import Field

from mallbots_chassis.http.answers.paging import Page
from mallbots_chassis.http.models import Body, Id, View
from mallbots_chassis.http.router import KEY_IGNORED, Router
from mallbots_chassis.storage.restore_gate import Work
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.settings import DepotSettings
from mallbots_depot.stock.figures import Level, short_products
from mallbots_depot.stock.stockroom import stock_of
from mallbots_mall.pricing import MAX_LINES, MAX_QUANTITY

# Its POST only reads.
router = Router("stock", writes_as=Work.ANYTIME)


class Availability(View):
    product_id: str
    level: Level


class WantedItem(Body):
    product_id: Id
    quantity: int = Field(strict=True, ge=1, le=MAX_QUANTITY, description="In grams for kg.")


class StockCheck(Body):
    items: list[WantedItem] = Field(max_length=MAX_LINES)


class Shortage(View):
    product_id: str
    available: int = Field(description="How much is for sale, which is less than was asked for.")


class Shortages(View):
    short: list[Shortage]


@router.get("/stock/availability")
def get_availability(
    ids: Annotated[
        list[Id], Query(alias="product_id", max_length=200, description="May be repeated.")
    ],
    tx: Transaction,
    settings: DepotSettings,
) -> Page[Availability]:
    """For anyone. A product that is not counted never runs out, so it is `in_stock`."""
    items = [
        Availability(product_id=id_, level=settings.low.level_of(stock))
        for id_, stock in stock_of(tx, ids).items()
    ]
    return Page(items=items, next_cursor=None)


@router.post("/stock/check", dependencies=[KEY_IGNORED])
def check_stock(body: StockCheck, tx: Transaction) -> Shortages:
    """For anyone: the products of which an order would find too little. It reserves nothing.

    Items of one product add up. A product that is unknown or not counted is never short.
    """
    shelves = stock_of(tx, {item.product_id for item in body.items})
    ids = short_products(((item.product_id, item.quantity) for item in body.items), shelves)
    short = [Shortage(product_id=id_, available=shelves[id_].available) for id_ in ids]
    return Shortages(short=short)
