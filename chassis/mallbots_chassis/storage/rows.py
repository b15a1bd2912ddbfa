"""Frozen dataclasses kept as a row each, with a column for each field."""

from collections.abc import Callable, Collection
from dataclasses import fields
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from mallbots_chassis import telemetry
from mallbots_chassis.storage import bulk
from mallbots_chassis.storage.repository import ANY_OF_IDS, Repository, S
from mallbots_chassis.storage.transaction import Transaction


class _Mapped(Repository[S]):
    def __init__(self, noun: str, state: type[S], table: sa.Table) -> None:
        super().__init__(noun, table)
        self._adapter = TypeAdapter(state)
        self._fields = [field.name for field in fields(state)]  # type: ignore[arg-type]
        self.select = sa.select(*(table.c[name] for name in self._fields))
        self._by_ids = self.select.where(table.c.id == ANY_OF_IDS)
        # In id order, so that two batches never wait for each other in a circle.
        self._locking = self._by_ids.order_by(table.c.id).with_for_update()

    def parse(self, row: sa.Row[Any]) -> S:
        return self._adapter.validate_python(dict(zip(self._fields, row, strict=False)))

    def _load(self, tx: Transaction, ids: list[str], *, lock: bool) -> list[S]:
        rows = tx.execute(self._locking if lock else self._by_ids, {"ids": ids})
        return [self.parse(row) for row in rows.all()]


class Rows(_Mapped[S]):
    """Aggregates that this service owns.

    `publish(tx, before, after)` runs on every save that changes something. `write_once` names
    large fields that never change, so that an update does not send them again.
    """

    def __init__(
        self,
        noun: str,
        state: type[S],
        table: sa.Table,
        *,
        publish: Callable[[Transaction, S | None, S], None] | None = None,
        write_once: Collection[str] = (),
    ) -> None:
        super().__init__(noun, state, table)
        self._publish = publish
        self._timed = "traceparent" in table.c
        columns = [*self._fields, "traceparent"] if self._timed else self._fields
        self._changing = [name for name in columns if name not in write_once]
        self._insert = bulk.inserts(table, columns)
        self._update = bulk.updates(table, self._changing)

    def save(self, tx: Transaction, state: S) -> S:
        """Update the row if `tx` has locked it, and otherwise insert it."""
        held = tx.held[self.table.name]
        before = held.get(state.id)
        if state == before:
            return state
        held[state.id] = state
        row = vars(state) | ({"traceparent": telemetry.traceparent()} if self._timed else {})
        if before is None or state.id in tx.unwritten[self._insert]:
            tx.unwritten[self._insert][state.id] = row
        else:
            tx.unwritten[self._update][state.id] = {name: row[name] for name in self._changing}
        if self._publish:
            self._publish(tx, before, state)
        return state


class Copies(_Mapped[S]):
    """State that is decided elsewhere. Its `version` makes the order of arrival harmless."""

    def __init__(self, noun: str, state: type[S], table: sa.Table) -> None:
        super().__init__(noun, state, table)
        self._upsert = bulk.upserts_unless_older(table, self._fields)

    def keep(self, tx: Transaction, source: object) -> None:
        """Copy the fields of `source`, unless a newer version is here already."""
        row = {name: getattr(source, name) for name in self._fields}
        waiting = tx.unwritten[self._upsert]
        if row["id"] not in waiting or waiting[row["id"]]["version"] < row["version"]:
            waiting[row["id"]] = row
