"""A page of a search by words, without ranking every product that matches.

Matches come in the order of their rank, and then of keys that an index has in order. So the first
rows of that index show the first matches of any rank that is common. If they fill the page, only
a better rank can displace them, and that is rare, or they would have shown it. If they do not, all
matches are rare. Either way the rest are few, and the index of grams finds them.
"""

from math import isqrt
from typing import Any

import sqlalchemy as sa

from mallbots_chassis.http.answers.paging import Window
from mallbots_chassis.storage.transaction import Transaction
from mallbots_stores.products import grams
from mallbots_stores.products.queries import Condition, Search
from mallbots_stores.tables import products

# Times the root of a page's size. More rows cost every search, and leave fewer to be looked up.
ROWS_SCANNED = 400
_SEARCHED = sa.select(
    *products.c["id", "store_id", "group", "category", "price", "terms", "removed"],
    *products.c["name", "name_words", "words"],
)


class Shortlist:
    def __init__(self, tx: Transaction, search: Search, window: Window) -> None:
        self._tx, self._search, self._window = tx, search, window
        # The page, and a row to show that another follows.
        self._size = window.limit + 1

    def ids(self) -> list[str]:
        """Those of a few matches, among which are the page's."""
        if after := self._window.after(self._search.order(products)):
            rank, *keys = after
            ahead = self._scanned(after=tuple(keys))
            found = self._best_of(ahead, self._search.rank(ahead) == rank)
            if len(found) == self._size:
                return [row.id for row in found]
        found = self._best_of(self._scanned())
        if len(found) < self._size:
            return [row.id for row in self._looked_up(worst_rank=None)]
        if (rank := found[-1].rank) > 0:
            found += self._looked_up(worst_rank=rank - 1)
        return [row.id for row in found]

    def _scanned(self, after: tuple[Any, ...] = ()) -> sa.Subquery:
        keys, descends = self._search.keys(products), self._search.descends
        rows = _SEARCHED.where(~products.c.removed)
        if after:
            rows = rows.where(sa.tuple_(*keys) < after if descends else sa.tuple_(*keys) > after)
        in_order = rows.order_by(*(key.desc() if descends else key for key in keys))
        return in_order.limit(ROWS_SCANNED * isqrt(self._size)).subquery()

    def _looked_up(self, worst_rank: int | None) -> list[sa.Row[Any]]:
        passing = _SEARCHED.where(grams.passes(self._search.question(worst_rank)))
        # An offset keeps Postgres from merging a subquery with the query around it.
        return self._best_of(passing.offset(0).subquery())

    def _best_of(self, rows: sa.Subquery, *conditions: Condition) -> list[sa.Row[Any]]:
        """The id and rank of the first matches among `rows` that come after the cursor."""
        search, order = self._search, self._search.order(rows)
        columns = rows.c["id", "store_id", "group", "price"]
        matches = sa.select(*columns, order[0].label("rank"))
        matches = matches.where(*search.conditions(rows), *conditions)
        # Sorted first, so that only the best are compared with their variants.
        ranked = self._window.cut(matches, by=order, descending=search.descends).limit(None)
        best = ranked.offset(0).subquery()
        shown = sa.select(best.c.id, best.c.rank).where(search.stands_for_its_group(best))
        return list(self._tx.execute(shown.limit(self._size)))
