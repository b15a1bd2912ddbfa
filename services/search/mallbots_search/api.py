"""HTTP in. Staff search every order, a merchant their lines, and anyone else their own orders."""

from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Annotated, Any, Literal

import sqlalchemy as sa
from fastapi import Depends, Query, Response

from mallbots_chassis.http.answers.paging import Page, Paging, Window, every_page, from_query
from mallbots_chassis.http.answers.spreadsheet import CsvResponse, download
from mallbots_chassis.http.auth import Caller, Principal
from mallbots_chassis.http.router import Router
from mallbots_chassis.refusal import NotFound
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.roles import AT_THE_COUNTER
from mallbots_search.queries import (
    BY_AGE,
    NAMED_ORDERS,
    Filters,
    orders_matching,
    refunded,
    stores_of,
)
from mallbots_search.tables import ORDERS, SKUS, STORES, orders
from mallbots_search.views import COLUMNS, COLUMNS_FOR_PEOPLE, FoundOrder

router = Router("search")

_EXPORT_PAGE = 200

Filtering = Annotated[Filters, Depends(from_query(Filters))]


@router.get("/search/orders")
def search_orders(
    filters: Filtering, caller: Caller, tx: Transaction, paging: Paging
) -> Page[FoundOrder]:
    """Newest first. It follows the other services a moment behind.

    A merchant finds the lines of their own stores, or with `customer_id=me` their own purchases.
    """
    return _page(tx, filters, caller, paging)


@router.get("/search/orders.csv", response_class=CsvResponse)
def export_orders(
    filters: Filtering,
    caller: Caller,
    tx: Transaction,
    database: Database,
    units: Annotated[Literal["minor", "major"], Query(description="2.95 is major.")] = "minor",
) -> Response:
    """The same search, whole, with a row for each line. In major units it is for people."""
    columns = COLUMNS if units == "minor" else COLUMNS_FOR_PEOPLE
    rows_of = FoundOrder.rows if units == "minor" else FoundOrder.rows_for_people
    read = partial(_page, filters=filters, caller=caller)
    pages = every_page(tx, database, read, _EXPORT_PAGE)
    rows = (chain.from_iterable(map(rows_of, page)) for page in pages)
    return download("orders.csv", columns, rows)


@router.get("/search/orders/{order_id}")
def get_found_order(order_id: str, caller: Caller, tx: Transaction) -> FoundOrder:
    row = tx.execute(NAMED_ORDERS.where(orders.c.id == order_id)).first()
    order = _found(row) if row else None
    _fill_in(tx, [order] if order else [])
    if order and order.customer_id != caller.id and not caller.has(*AT_THE_COUNTER):
        order.narrow_to(stores_of(tx, caller))
    if order is None or not order.items:
        raise NotFound("order", order_id)
    return order


def _page(tx: Transaction, filters: Filters, caller: Principal, window: Window) -> Page[FoundOrder]:
    if filters.customer_id == "me":
        filters = replace(filters, customer_id=caller.id)
    if not caller.has(*AT_THE_COUNTER) and filters.customer_id != caller.id:
        if (within := stores_of(tx, caller)) or caller.has("merchant"):
            filters = replace(filters, within=within)
        elif filters.customer_id is None:
            filters = replace(filters, customer_id=caller.id)
        else:
            return Page(items=[], next_cursor=None)
    query = orders_matching(tx, filters, window)
    page = window.of(tx, query, _found, by=BY_AGE, descending=True)
    _fill_in(tx, page.items)
    if filters.within is not None:
        for order in page.items:
            order.narrow_to(filters.within)
    return page


def _found(row: sa.Row[Any]) -> FoundOrder:
    return FoundOrder.of(ORDERS.parse(row), row.customer_name)


def _fill_in(tx: Transaction, found: list[FoundOrder]) -> None:
    """Fill in the refunds, SKUs and stores' names, which come in other events than the order's."""
    refunds = refunded(tx, [order.id for order in found])
    for order in found:
        order.refunded, order.has_refunds = refunds.get(order.id, 0), order.id in refunds
    items = [item for order in found for item in order.items]
    stores = STORES.read_all(tx, {item.store_id for item in items})
    skus = SKUS.read_all(tx, {item.product_id for item in items})
    for item in items:
        item.sku = skus[item.product_id].sku if item.product_id in skus else None
        item.store_name = stores[item.store_id].name if item.store_id in stores else None
