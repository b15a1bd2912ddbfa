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
    OwnStores,
    orders_matching,
    refunds_of,
    stores_of,
)
from mallbots_search.tables import INVOICES, ORDERS, SKUS, STORES, orders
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
def get_found_order(
    order_id: str, caller: Caller, tx: Transaction, own_stores: OwnStores = False
) -> FoundOrder:
    if row := tx.execute(NAMED_ORDERS.where(orders.c.id == order_id)).first():
        order = _found(row)
        is_whole = _sees_whole(caller, order.customer_id, own_stores=own_stores)
        _fill_in(tx, [order], None if is_whole else stores_of(tx, caller))
        if order.items:
            return order
    raise NotFound("order", order_id)


def _sees_whole(caller: Principal, customer_id: str | None, *, own_stores: bool) -> bool:
    """Whether the caller is shown all the lines of that customer's orders."""
    if own_stores:
        return caller.has("admin")  # Who is as an owner in every store.
    return customer_id == caller.id or caller.has(*AT_THE_COUNTER)


def _page(tx: Transaction, filters: Filters, caller: Principal, window: Window) -> Page[FoundOrder]:
    if filters.customer_id == "me":
        filters = replace(filters, customer_id=caller.id)
    if not _sees_whole(caller, filters.customer_id, own_stores=filters.own_stores):
        if (within := stores_of(tx, caller)) or caller.has("merchant") or filters.own_stores:
            filters = replace(filters, within=within)
        elif filters.customer_id is None:
            filters = replace(filters, customer_id=caller.id)
        else:
            return Page(items=[], next_cursor=None)
    query = orders_matching(tx, filters, window)
    page = window.of(tx, query, _found, by=BY_AGE, descending=True)
    _fill_in(tx, page.items, filters.within)
    return page


def _found(row: sa.Row[Any]) -> FoundOrder:
    return FoundOrder.of(ORDERS.parse(row), row.customer_name)


def _fill_in(tx: Transaction, found: list[FoundOrder], within: list[str] | None) -> None:
    """Add what comes in other events than the order's, and narrow it to the stores `within`."""
    ids = [order.id for order in found]
    invoices, refunds = INVOICES.read_all(tx, ids), refunds_of(tx, ids)
    for order in found:
        if invoice := invoices.get(order.id):
            order.add_invoice(invoice)
        order.add_refunds(refunds.get(order.id, []))
        if within is not None:
            order.narrow_to(within)
    items = [item for order in found for item in order.items]
    stores = STORES.read_all(tx, {item.store_id for item in items})
    skus = SKUS.read_all(tx, {item.product_id for item in items})
    for item in items:
        item.sku = skus[item.product_id].sku if item.product_id in skus else None
        item.store_name = stores[item.store_id].name if item.store_id in stores else None
