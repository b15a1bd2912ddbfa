"""From filters to a page of orders, at a cost that does not grow with the history.

Filters are conditions on an order's own row. The narrowest of them also names the ranges of
an index in which every match must lie, and only a page's worth is read from each.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

import sqlalchemy as sa
from fastapi import Query
from pydantic import AfterValidator

from mallbots_chassis.http.answers.paging import Window, matching
from mallbots_chassis.http.auth import Principal
from mallbots_chassis.http.models import Time
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.money import MAX_MONEY
from mallbots_mall.pickup import as_code
from mallbots_mall.search_words import words_of
from mallbots_mall.store_rights import SEE_ORDERS, where_may
from mallbots_search.messages import RefundChanged
from mallbots_search.tables import (
    ORDERS,
    REFUNDS,
    customers,
    orders,
    orders_by_product,
    orders_by_store,
    product_names,
    refunds,
    stores,
)

NAMED_ORDERS = ORDERS.select.add_columns(customers.c.name.label("customer_name")).outerjoin(
    customers, customers.c.id == orders.c.customer_id
)
BY_AGE = [orders.c.created_at, orders.c.id]

# Text that is in more names than this is in so many orders that the newest soon fill a page.
_FEW_NAMES = 300
# So many orders are quickly read one by one.
_FEW_ORDERS = 500

_LINES = (
    sa.func.json_to_recordset(orders.c["items"])
    .table_valued(
        sa.column("product_id", sa.Text),
        sa.column("store_id", sa.Text),
        sa.column("amount", sa.BigInteger),
    )
    .render_derived(with_types=True)
)

Condition = sa.ColumnElement[bool]
# An index's first column, and the values at which to read it.
IndexRanges = tuple[sa.ColumnElement[Any], list[str]]

Exact = Annotated[str | None, Query()]
Total = Annotated[int | None, Query(ge=0, le=MAX_MONEY, description="Inclusive, in minor units.")]
Moment = Annotated[Time | None, Query(description="Inclusive, with an offset from UTC.")]
Text = Annotated[
    str | None,
    Query(
        max_length=200, description="A code, an id, or words of a customer's or a product's name."
    ),
    AfterValidator(lambda text: text and text.strip()),
]
OwnStores = Annotated[
    bool, Query(description="Only the lines of the caller's stores, whatever else they may see.")
]


@dataclass(frozen=True)
class Filters:
    customer_id: Exact = None
    store_id: Exact = None
    product_id: Exact = None
    status: Exact = None
    created_from: Moment = None
    created_to: Moment = None
    min_total: Total = None
    max_total: Total = None
    q: Text = None
    match: Annotated[
        Literal["all", "collector"],
        Query(description="With `collector`, `q` is a customer's name, or any part of a code."),
    ] = "all"
    own_stores: OwnStores = False
    # Set from the caller's rights. Every filter then sees only these stores' lines, so that none
    # can probe the rest.
    within: list[str] | None = None


def stores_of(tx: Transaction, caller: Principal) -> list[str]:
    """The ids of the stores whose lines the caller may see."""
    theirs = sa.select(stores.c.id).where(where_may(caller, SEE_ORDERS, stores))
    return list(tx.execute(theirs).scalars())


def refunds_of(tx: Transaction, order_ids: list[str]) -> dict[str, list[RefundChanged]]:
    """By order. An order without any is left out."""
    found: dict[str, list[RefundChanged]] = {}
    for row in tx.execute(REFUNDS.select.where(refunds.c.order_id == sa.any_(_array(order_ids)))):
        found.setdefault(row.order_id, []).append(REFUNDS.parse(row))
    return found


def orders_matching(
    tx: Transaction, filters: Filters, window: Window
) -> sa.Select[*tuple[Any, ...]]:
    """A query for matching orders, among which are all those of the page that `window` asks for."""
    codes = _codes(tx, filters)
    conditions, ranges = list(_conditions(filters, codes)), _narrowest_ranges(tx, filters, codes)
    if ranges is None:
        return NAMED_ORDERS.where(*conditions, *_in_time(orders.c.created_at, filters))
    newest = [_newest_in(each, conditions, filters, window) for each in ranges]
    # The planner takes a best-seller for an average product, and would read it all to sort it.
    tx.execute(sa.text("SET LOCAL enable_sort = off"))
    found = set(tx.execute(sa.union_all(*newest)).all())
    tx.execute(sa.text("RESET enable_sort"))
    ids = [row.id for row in sorted(found, reverse=True)[: window.limit + 1]]
    return NAMED_ORDERS.where(orders.c.id == sa.any_(_array(ids)))


def _codes(tx: Transaction, filters: Filters) -> list[str]:
    """The codes that `q` may mean. For a collector it may start any, or be part of a ready one."""
    code = as_code(filters.q or "")
    if filters.match != "collector" or not (len(code) > 1 and code.isascii() and code.isalnum()):
        return [code]
    codes = sa.select(orders.c.code).limit(_FEW_NAMES)
    ready = codes.where(orders.c.status == "ready", orders.c.code.contains(code))
    begun = codes.where(orders.c.code >= code, orders.c.code < f"{code}~")
    return list(tx.execute(sa.union(ready, begun)).scalars())


def _conditions(filters: Filters, codes: list[str]) -> Iterator[Condition]:
    seen = [] if filters.within is None else [_LINES.c.store_id.in_(filters.within)]

    def of_its_lines(figure: sa.ColumnElement[Any], *wanted: Condition) -> sa.ScalarSelect[Any]:
        lines = sa.select(figure).select_from(_LINES).where(*seen, *wanted)
        return lines.correlate(orders).scalar_subquery()

    def has_a_line(*wanted: Condition) -> Condition:
        return of_its_lines(sa.func.count(), *wanted) > 0

    yield from matching(orders, customer_id=filters.customer_id, status=filters.status)
    yield from map(
        has_a_line, matching(_LINES, store_id=filters.store_id, product_id=filters.product_id)
    )
    if seen:
        share = sa.func.sum(_LINES.c.amount)
        yield of_its_lines(sa.and_(sa.func.count() > 0, *_in_amount(share, filters)))
        # No share of an order is more than the whole, which is far cheaper to ask.
        yield from _in_amount(orders.c.total, replace(filters, max_total=None))
    else:
        yield from _in_amount(orders.c.total, filters)
    if filters.q:
        people, products = (sa.func.array(q.scalar_subquery()) for q in _named(filters))
        yield (
            (orders.c.code == sa.any_(_array(codes)))
            | (orders.c.id == filters.q.lower())
            | (orders.c.customer_id == sa.any_(people))
            | has_a_line(_LINES.c.product_id == sa.any_(products))
        )


def _in_amount(total: sa.ColumnElement[Any], filters: Filters) -> Iterator[Condition]:
    if filters.min_total is not None:
        yield total >= filters.min_total
    if filters.max_total is not None:
        yield total <= filters.max_total


def _in_time(created_at: sa.ColumnElement[Any], filters: Filters) -> Iterator[Condition]:
    if filters.created_from is not None:
        yield created_at >= filters.created_from
    if filters.created_to is not None:
        yield created_at <= filters.created_to


def _narrowest_ranges(
    tx: Transaction, filters: Filters, codes: list[str]
) -> list[IndexRanges] | None:
    """Where in the indexes every match lies, or None to leave the choice to Postgres."""
    if filters.customer_id is not None:
        return None  # The orders' own index serves it.
    if filters.product_id is not None:
        return [(orders_by_product.c.product_id, [filters.product_id])]
    if filters.q:
        people, products = (
            list(tx.execute(names.limit(_FEW_NAMES + 1)).scalars()) for names in _named(filters)
        )
        if max(len(people), len(products)) <= _FEW_NAMES:
            # An id is found through its code. Asked for newest first, it would be looked for
            # along the whole index of ages.
            of_that_id = sa.select(orders.c.code).where(orders.c.id == filters.q.lower())
            return [
                (orders.c.code, [*codes, *tx.execute(of_that_id).scalars()]),
                (orders.c.customer_id, people),
                (orders_by_product.c.product_id, products),
            ]
    if filters.within is not None and filters.min_total:
        large_enough = sa.select(orders.c.code).where(orders.c.total >= filters.min_total)
        # In the index's order, or Postgres may look for them along another.
        few = tx.execute(large_enough.order_by(orders.c.total).limit(_FEW_ORDERS + 1)).all()
        if len(few) <= _FEW_ORDERS:
            return [(orders.c.code, [row.code for row in few])]
    store_ids = filters.within if filters.store_id is None else [filters.store_id]
    return None if store_ids is None else [(orders_by_store.c.store_id, store_ids)]


def _named(filters: Filters) -> list[sa.Select[Any]]:
    """The ids of the customers, and those of the products, that have all its words in a name."""
    words = words_of(filters.q or "") or [filters.q or ""]
    people, products = (
        sa.select(table.c[id_]).where(
            *(table.c.folded_name.contains(word, autoescape=True) for word in words)
        )
        for table, id_ in ((customers.alias(), "id"), (product_names.alias(), "product_id"))
    )
    return [people, products.where(sa.false()) if filters.match == "collector" else products]


def _newest_in(
    ranges: IndexRanges, conditions: list[Condition], filters: Filters, window: Window
) -> sa.Select[*tuple[Any, ...]]:
    column, values = ranges
    index = column.table
    each = sa.func.unnest(_array(values)).table_valued("value").render_derived()
    query, by = sa.select(*BY_AGE).where(column == each.c.value, *conditions), BY_AGE
    if index is not orders:
        by = [index.c.created_at, index.c.order_id]
        query = query.join(index, sa.tuple_(*by) == sa.tuple_(*BY_AGE))
    query = window.cut(query.where(*_in_time(by[0], filters)), by=by, descending=True)
    newest = query.correlate(each).lateral()
    return sa.select(newest).select_from(each).join(newest, sa.true())


def _array(values: list[str]) -> sa.ColumnElement[Any]:
    return sa.literal(values, sa.ARRAY(sa.Text))
