"""Paging by key, so that no row repeats or goes missing while others are inserted."""

import inspect
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Annotated, Any, Generic, TypeVar, get_origin

import sqlalchemy as sa
from fastapi import Depends, Query
from pydantic import Field, TypeAdapter
from pydantic_core import from_json, to_json

from mallbots_chassis.http.models import Time, View
from mallbots_chassis.refusal import Invalid
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction

F = TypeVar("F")
V = TypeVar("V", bound=View)
Q = TypeVar("Q", bound=sa.Select[*tuple[Any, ...]])

_KEY_PARTS: dict[type, TypeAdapter[Any]] = {
    str: TypeAdapter(Annotated[str, Field(pattern="^[^\0]*$")]),
    int: TypeAdapter(Annotated[int, Field(ge=0, lt=2**31)]),
    datetime: TypeAdapter(Time),
}


class Page(View, Generic[V]):
    items: list[V]
    next_cursor: str | None


@dataclass(frozen=True)
class Window:
    limit: int
    cursor: str | None

    def of(
        self,
        tx: Transaction,
        query: sa.Select[*tuple[Any, ...]],
        view: Callable[[sa.Row[Any]], V],
        *,
        by: Sequence[sa.ColumnElement[Any]],
        descending: bool = False,
    ) -> Page[V]:
        """One page of `query`, in the order of the columns `by`, which together must be unique."""
        query = query.add_columns(*(column.label(None) for column in by))
        rows = tx.execute(self.cut(query, by=by, descending=descending)).all()
        next_cursor = None
        if len(rows) > self.limit:
            last_key = to_json(rows[self.limit - 1][-len(by) :])
            next_cursor = urlsafe_b64encode(last_key).decode().rstrip("=")
        return Page(items=[view(row) for row in rows[: self.limit]], next_cursor=next_cursor)

    def cut(self, query: Q, *, by: Sequence[sa.ColumnElement[Any]], descending: bool) -> Q:
        """The page's rows, and one more to show whether another page follows."""
        if after := self.after(by):
            key = sa.tuple_(*by)
            query = query.where(key < after if descending else key > after)
            # Or Postgres would start at a filter's bound on this column, and read on to here.
            query = query.where(by[0] <= after[0] if descending else by[0] >= after[0])
        query = query.order_by(*(column.desc() if descending else column for column in by))
        return query.limit(self.limit + 1)

    def after(self, by: Sequence[sa.ColumnElement[Any]]) -> tuple[Any, ...]:
        """The values of `by` in the last row of the page before. The first page has none."""
        if self.cursor is None:
            return ()
        try:
            parts = from_json(urlsafe_b64decode(f"{self.cursor}=="))
            return tuple(
                _KEY_PARTS[column.type.python_type].validate_python(part)
                for column, part in zip(by, parts, strict=True)
            )
        except (ValueError, TypeError):
            raise Invalid(("cursor", "this is not a next_cursor of this list")) from None


async def _window(
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    cursor: Annotated[str | None, Query(description="The last page's `next_cursor`.")] = None,
) -> Window:
    return Window(limit, cursor or None)


Paging = Annotated[Window, Depends(_window)]


def from_query(filters: type[F]) -> Callable[..., Awaitable[F]]:
    """For `Depends`: fills a dataclass's `Annotated` fields, and no others, from the query."""

    # Given the class itself, FastAPI would take a thread to call it.
    async def read(**given: Any) -> F:
        return filters(**given)

    fields = inspect.signature(filters).parameters.values()
    asked = [field for field in fields if get_origin(field.annotation) is Annotated]
    vars(read)["__signature__"] = inspect.Signature(asked)
    return read


def every_page(
    tx: Transaction, database: Database, read: Callable[..., Page[V]], size: int = 1000
) -> Iterator[list[V]]:
    """The pages of `read(tx, window=...)`, for an answer that is streamed.

    The first is read at once, so that a refusal can still be the answer. Each later one has a
    transaction of its own, so that a slow reader holds no connection.
    """

    def starting_with(page: Page[V]) -> Iterator[list[V]]:
        yield page.items
        while page.next_cursor is not None:
            page = database.run(partial(read, window=Window(size, page.next_cursor)))
            yield page.items

    return starting_with(read(tx, window=Window(size, None)))


def matching(table: sa.FromClause, **filters: object) -> list[sa.ColumnElement[bool]]:
    """A condition for each filter that the caller gave."""
    return [table.c[name] == value for name, value in filters.items() if value is not None]
