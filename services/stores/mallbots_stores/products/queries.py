"""Finding products: by filters and by words, in a chosen order, with variants apart or as one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import sqlalchemy as sa
from fastapi import Query

from mallbots_chassis.http.answers.paging import matching
from mallbots_chassis.http.models import Id
from mallbots_chassis.refusal import Invalid
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.barcodes import product_number, read_label
from mallbots_stores.products import grams, words
from mallbots_stores.tables import STORE_LISTINGS, products, stores

Sort = Literal["relevance", "oldest", "newest", "name", "price", "-price"]
Condition = sa.ColumnElement[bool]

# An index cannot hold a name of any length.
_INDEXED_LETTERS = sa.literal_column("200", sa.Integer)
# A page takes several queries, and a product that changed between two would misplace the cursor.
_ONE_SNAPSHOT = sa.text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
# The best plan depends on how many products a filter's value has.
_PLAN_EACH_TIME = sa.text("SELECT set_config('plan_cache_mode', 'force_custom_plan', true)")

Text = Annotated[str | None, Query(max_length=200)]


@dataclass(frozen=True)
class Filters:
    ids: Annotated[
        list[Id] | None, Query(alias="id", max_length=200, description="May be repeated.")
    ] = None
    q: Annotated[
        str,
        Query(max_length=200, description="Words of a name, SKU, description, category or store."),
    ] = ""
    category: Annotated[str | None, Query(max_length=200, description="With those in it.")] = None
    store_id: Text = None
    group: Text = None
    sku: Text = None
    participating: Annotated[bool | None, Query(description="Of its store.")] = None
    barcode: Annotated[
        str | None, Query(max_length=100, description="Or a label of its scale. Needs `store_id`.")
    ] = None

    def __post_init__(self) -> None:
        if self.barcode is not None and self.store_id is None:
            raise Invalid(("barcode", "give a store_id with it"))


class Search:
    """Each `table` is that of the products, or some of its rows."""

    def __init__(
        self,
        tx: Transaction,
        filters: Filters,
        off_sale_in: Condition | None,
        sort: Sort,
        *,
        collapse: bool,
    ) -> None:
        if filters.q:
            tx.execute(_ONE_SNAPSHOT)
        self._filters = filters
        self._off_sale_in = off_sale_in
        self._sort = sort
        self._collapse = collapse
        self._words = words.words_in(tx, filters.q)
        self._ranked_words = self._words if sort == "relevance" else []
        self._labelled = _ids_by_label(tx, filters.store_id, filters.barcode)
        self.descends = sort in ("newest", "-price")
        tx.execute(_PLAN_EACH_TIME)

    @property
    def needs_shortlist(self) -> bool:
        """It has words, and no filter that leaves only a few products to look for them in."""
        wanted = self._filters
        narrow = wanted.ids, wanted.group, wanted.sku, wanted.barcode
        return bool(self._words) and all(each is None for each in narrow)

    def order(self, table: sa.FromClause) -> list[sa.ColumnElement[Any]]:
        """The columns to page by."""
        return [self.rank(table), *self.keys(table)] if self._words else self.keys(table)

    def rank(self, table: sa.FromClause) -> sa.ColumnElement[int]:
        """0 for all, unless the sort is by relevance."""
        return words.rank(self._ranked_words, table)

    def keys(self, table: sa.FromClause) -> list[sa.ColumnElement[Any]]:
        """The order within one rank. Each has an index."""
        if self._sort in ("price", "-price"):
            return [table.c.price, table.c.id]
        if self._sort == "name":
            start = sa.func.left(table.c.name_words, _INDEXED_LETTERS, type_=sa.Text)
            return [start, table.c.name_words, table.c.id]
        if self._ranked_words:
            # Of two equal matches, the shorter name has less in it that was not asked for.
            return [sa.func.length(table.c.name, type_=sa.Integer), table.c.id]
        return [table.c.id]

    def stands_for_its_group(self, table: sa.FromClause) -> Condition:
        """With `collapse`, only the cheapest variant that matches does."""
        if not self._collapse:
            return sa.true()
        other = products.alias("other")
        cheaper = sa.exists().where(
            other.c.store_id == table.c.store_id,
            other.c.group == table.c.group,
            sa.tuple_(other.c.price, other.c.id) < sa.tuple_(table.c.price, table.c.id),
            *self.conditions(other),
        )
        # The OR makes Postgres ask row by row, so the rows keep their order, and it can stop early.
        return table.c.group.is_(None) | ~cheaper

    def question(self, worst_rank: int | None) -> grams.Question:
        """For the index of grams: what matches pass, down to `worst_rank` if there is one."""
        wanted, asked = self._filters, [words.may_match(self._words, worst_rank)]
        if wanted.store_id is not None:
            asked.append(grams.is_in_store(wanted.store_id))
        if wanted.category is not None:
            asked.append(grams.is_in_category(wanted.category))
        return grams.all_of(asked)

    def conditions(self, table: sa.FromClause) -> Iterator[Condition]:
        wanted = self._filters
        yield is_listed(table, off_sale_in=self._off_sale_in)
        if wanted.barcode is not None:
            # A scanner may add or drop the zeros by which a UPC becomes an EAN.
            bare = sa.func.ltrim(table.c.terms["barcode"].astext, "0")
            spellings = wanted.barcode.lstrip("0"), product_number(wanted.barcode)
            yield bare.in_(spellings) | table.c.id.in_(self._labelled)
        yield from matching(table, store_id=wanted.store_id, group=wanted.group, sku=wanted.sku)
        if wanted.ids:
            yield table.c.id.in_(wanted.ids)
        if wanted.category is not None:
            within = table.c.category.startswith(f"{wanted.category} > ", autoescape=True)
            yield (table.c.category == wanted.category) | within
        if wanted.participating is not None:
            which = sa.select(stores.c.id).filter_by(participating=wanted.participating)
            yield table.c.store_id.in_(which)
        for word in self._words:
            yield word.is_in(table)


def _ids_by_label(tx: Transaction, store_id: str | None, barcode: str | None) -> list[str]:
    """The store's weighed products that this barcode is a label of."""
    store = STORE_LISTINGS.read_if_any(tx, store_id) if store_id and barcode else None
    label = read_label(barcode, store.scale_layouts) if store and barcode else None
    if not (label and label.is_sound):
        return []
    own = products.c.terms["barcode"].astext
    weighed = sa.select(products.c.id, own.label("barcode")).where(
        products.c.store_id == store_id, products.c.terms["unit"].astext == "kg", own.is_not(None)
    )
    return [row.id for row in tx.execute(weighed) if label.is_of(row.barcode)]


def is_listed(table: sa.FromClause, *, off_sale_in: Condition | None) -> Condition:
    """A product is on sale, or is off sale in one of the stores that meet `off_sale_in`."""
    if off_sale_in is None:
        return _is_on_sale(table)
    in_those_stores = table.c.store_id.in_(sa.select(stores.c.id).where(off_sale_in))
    return ~table.c.removed & (_is_on_sale(table) | in_those_stores)


def _is_on_sale(table: sa.FromClause) -> Condition:
    # Written out, since Postgres cannot match a parameter with the condition of an index.
    on_sale = table.c.terms.op("->>")(sa.literal_column("'on_sale'"))
    return ~table.c.removed & on_sale.is_distinct_from(sa.literal_column("'false'"))


def variants_of(
    tx: Transaction, found: Sequence[tuple[str, str]]
) -> dict[tuple[str, str | None], list[sa.Row[Any]]]:
    """For each store and group, the id, name and price of everything on sale in it."""
    family = products.c.store_id, products.c.group
    query = sa.select(*family, products.c.id, products.c.name, products.c.price).where(
        sa.tuple_(*family).in_(found), _is_on_sale(products)
    )
    variants = defaultdict(list)
    for row in tx.execute(query.order_by(products.c.id)) if found else ():
        variants[row.store_id, row.group].append(row)
    return variants


def categories(store_id: str | None) -> sa.Select[*tuple[Any, ...]]:
    return (
        sa.select(products.c.category.label("name"), sa.func.count().label("products"))
        .where(_is_on_sale(products), products.c.category.is_not(None))
        .where(*matching(products, store_id=store_id))
        .group_by(products.c.category)
    )
