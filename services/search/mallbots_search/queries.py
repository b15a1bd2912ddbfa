"""From filters to a query that an index can answer in the order of a page."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from mallbots_search.domain import fold
from mallbots_search.tables import (
    customers,
    orders,
    orders_by_product,
    orders_by_store,
    product_names,
)

NAMED_ORDERS = sa.select(orders, customers.c.name.label("customer_name")).outerjoin(
    customers, customers.c.id == orders.c.customer_id
)


@dataclass(frozen=True)
class Filters:
    customer_id: str | None = None
    store_id: str | None = None
    product_id: str | None = None
    status: str | None = None
    created_from: datetime | None = None
    created_to: datetime | None = None
    min_total: int | None = None
    max_total: int | None = None
    q: str | None = None


def orders_matching(
    filters: Filters,
) -> tuple[sa.Select[*tuple[Any, ...]], list[sa.ColumnElement[Any]]]:
    """The query, and the two columns to order it by: those of its narrowest index."""
    query = NAMED_ORDERS
    created_at, id_ = orders.c.created_at, orders.c.id
    for column, wanted in (
        (orders_by_store.c.store_id, filters.store_id),
        (orders_by_product.c.product_id, filters.product_id),
    ):
        if wanted is not None:
            created_at, id_ = column.table.c.created_at, column.table.c.order_id
            same_order = (id_ == orders.c.id) & (created_at == orders.c.created_at)
            query = query.join(column.table, same_order).where(column == wanted)

    if filters.customer_id is not None:
        query = query.where(orders.c.customer_id == filters.customer_id)
    if filters.status is not None:
        query = query.where(orders.c.status == filters.status)
    if filters.created_from is not None:
        query = query.where(created_at >= filters.created_from)
    if filters.created_to is not None:
        query = query.where(created_at <= filters.created_to)
    if filters.min_total is not None:
        query = query.where(orders.c.total >= filters.min_total)
    if filters.max_total is not None:
        query = query.where(orders.c.total <= filters.max_total)
    if filters.q and filters.q.strip():
        query = query.where(orders.c.id.in_(_mentioning(filters.q.strip())))
    return query, [created_at, id_]


def _mentioning(text: str) -> sa.CompoundSelect[Any]:
    part, found = fold(text), orders.alias()
    people = customers.alias()
    by_code = sa.select(found.c.id).where(found.c.code == text.upper())
    by_customer = sa.select(found.c.id).where(
        found.c.customer_id.in_(
            sa.select(people.c.id).where(people.c.folded_name.contains(part, autoescape=True))
        )
    )
    lines = orders_by_product.alias()
    by_product = sa.select(lines.c.order_id).where(
        lines.c.product_id.in_(
            sa.select(product_names.c.product_id).where(
                product_names.c.folded_name.contains(part, autoescape=True)
            )
        )
    )
    return sa.union_all(by_code, by_customer, by_product)
