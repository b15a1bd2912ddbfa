"""From filters to a query that an index can answer in the order of a page."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from mallbots_chassis.http.paging import matching
from mallbots_chassis.storage.transaction import Transaction
from mallbots_search.domain import fold
from mallbots_search.tables import (
    customers,
    orders,
    orders_by_product,
    orders_by_store,
    product_names,
    stores,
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


def stores_of(tx: Transaction, owner_id: str) -> list[str]:
    return list(tx.execute(sa.select(stores.c.id).where(stores.c.owner_id == owner_id)).scalars())


def orders_matching(
    filters: Filters, within: list[str] | None = None
) -> tuple[sa.Select[*tuple[Any, ...]], list[sa.ColumnElement[Any]]]:
    """The query, and the two columns to order it by: those of its narrowest index.

    With `within`, every filter sees only those stores' lines, so that none can probe the rest.
    """
    total: sa.ColumnElement[Any] = orders.c.total
    query = NAMED_ORDERS
    narrowing: list[tuple[sa.FromClause, sa.ColumnElement[bool]]] = []
    if within is not None:
        share = _share_of(within)
        narrowing, total = [(share, sa.true())], share.c.total
    for table, column, wanted in (
        (orders_by_store, "store_id", filters.store_id),
        (orders_by_product, "product_id", filters.product_id),
    ):
        if wanted is not None:
            narrowing.append((table, (table.c[column] == wanted) & _sold(table, within)))

    created_at: sa.ColumnElement[Any] = orders.c.created_at
    id_: sa.ColumnElement[Any] = orders.c.id
    for index, condition in narrowing:
        created_at, id_ = index.c.created_at, index.c.order_id
        same_order = (id_ == orders.c.id) & (created_at == orders.c.created_at)
        query = query.join(index, same_order).where(condition)

    query = query.where(*matching(orders, customer_id=filters.customer_id, status=filters.status))
    if filters.created_from is not None:
        query = query.where(created_at >= filters.created_from)
    if filters.created_to is not None:
        query = query.where(created_at <= filters.created_to)
    if filters.min_total is not None:
        query = query.where(total >= filters.min_total)
    if filters.max_total is not None:
        query = query.where(total <= filters.max_total)
    if filters.q and filters.q.strip():
        query = query.where(orders.c.id.in_(_mentioning(filters.q.strip(), within)))
    return query, [created_at, id_]


def _sold(lines: sa.FromClause, within: list[str] | None) -> sa.ColumnElement[bool]:
    return sa.true() if within is None else lines.c.store_id.in_(within)


def _share_of(store_ids: list[str]) -> sa.Subquery:
    lines = orders_by_store.alias()
    order = lines.c.created_at, lines.c.order_id
    share = sa.select(*order, sa.func.sum(lines.c.total).label("total"))
    return share.where(_sold(lines, store_ids)).group_by(*order).subquery()


def _mentioning(text: str, within: list[str] | None) -> sa.CompoundSelect[Any]:
    found, people, lines = orders.alias(), customers.alias(), orders_by_product.alias()

    def named(table: sa.FromClause, id_: str) -> sa.Select[Any]:
        return sa.select(table.c[id_]).where(
            table.c.folded_name.contains(fold(text), autoescape=True)
        )

    return sa.union_all(
        sa.select(found.c.id).where(found.c.code == text.upper()),
        sa.select(found.c.id).where(found.c.customer_id.in_(named(people, "id"))),
        sa.select(lines.c.order_id).where(
            lines.c.product_id.in_(named(product_names, "product_id")), _sold(lines, within)
        ),
    )
