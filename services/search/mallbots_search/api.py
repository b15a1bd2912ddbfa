"""HTTP in. Staff search every order; anyone else, their own."""

from datetime import datetime
from typing import Annotated

from fastapi import Depends, Query
from pydantic import Field

from mallbots_chassis.http.auth import Caller
from mallbots_chassis.http.models import MAX_MONEY, Time, View
from mallbots_chassis.http.paging import Page, Paging
from mallbots_chassis.http.router import Router
from mallbots_chassis.refusal import NotFound
from mallbots_chassis.storage.transaction import Transaction
from mallbots_search.queries import NAMED_ORDERS, Filters, orders_matching
from mallbots_search.tables import STORES, orders

router = Router("search")

Total = Annotated[int | None, Query(ge=0, le=MAX_MONEY, description="Inclusive, in minor units.")]
Moment = Annotated[Time | None, Query(description="Inclusive, with an offset from UTC.")]
Text = Annotated[
    str | None,
    Query(max_length=200, description="A code, or part of a customer's or a product's name."),
]


class FoundItem(View):
    product_id: str
    store_id: str
    store_name: str | None = None
    name: str
    unit_price: int
    quantity: int
    picked: int | None


class FoundOrder(View):
    id: str
    code: str
    customer_id: str
    customer_name: str | None = Field(description="Null until the customer's own event arrives.")
    status: str
    reason: str | None
    reason_detail: str | None
    items: list[FoundItem]
    total: int
    picked_total: int | None
    currency: str
    version: int
    created_at: datetime


async def _filters(
    customer_id: str | None = None,
    store_id: str | None = None,
    product_id: str | None = None,
    status: str | None = None,
    created_from: Moment = None,
    created_to: Moment = None,
    min_total: Total = None,
    max_total: Total = None,
    q: Text = None,
) -> Filters:
    return Filters(
        customer_id, store_id, product_id, status, created_from, created_to, min_total, max_total, q
    )


@router.get("/search/orders")
def search_orders(
    filters: Annotated[Filters, Depends(_filters)], caller: Caller, tx: Transaction, paging: Paging
) -> Page[FoundOrder]:
    """Newest first. It follows the other services a moment behind."""
    query, by = orders_matching(filters)
    if not caller.has("staff"):
        query = query.where(orders.c.customer_id == caller.id)
    page = paging.of(tx, query, FoundOrder.model_validate, by=by, descending=True)
    _name_stores(tx, page.items)
    return page


@router.get("/search/orders/{order_id}")
def get_found_order(order_id: str, caller: Caller, tx: Transaction) -> FoundOrder:
    row = tx.execute(NAMED_ORDERS.where(orders.c.id == order_id)).first()
    if row is None:
        raise NotFound("order", order_id)
    caller.must_own(row.customer_id, "order", order_id, unless="staff")
    order = FoundOrder.model_validate(row)
    _name_stores(tx, [order])
    return order


def _name_stores(tx: Transaction, found: list[FoundOrder]) -> None:
    items = [item for order in found for item in order.items]
    stores = STORES.read_all(tx, {item.store_id for item in items})
    for item in items:
        item.store_name = stores[item.store_id].name if item.store_id in stores else None
