"""Frozen dataclasses, or events as they were read, kept as a row with a column for each field."""

from collections.abc import Collection, Iterable
from dataclasses import fields
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from mallbots_chassis.messages import Event
from mallbots_chassis.observability import telemetry
from mallbots_chassis.storage import bulk
from mallbots_chassis.storage.errors import ChangedMeanwhile, WouldBeDropped
from mallbots_chassis.storage.prepared import Prepared, any_of
from mallbots_chassis.storage.repository import Repository, S
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import WiringError, name_of


class _Mapped(Repository[S]):
    def __init__(self, noun: str, state: type[S], table: sa.Table) -> None:
        super().__init__(noun, state, table)
        if issubclass(state, Event):
            self._fields = list(state.model_fields)
        elif getattr(getattr(state, "__dataclass_params__", None), "frozen", False):
            self._fields = [field.name for field in fields(state)]  # type: ignore[arg-type]
        else:
            raise WiringError(
                f"{name_of(state)} must be a `@dataclass(frozen=True)`. A save compares it with "
                "the state that was loaded, so a change made in place would not be written."
            )
        self._adapter: TypeAdapter[S] = TypeAdapter(state)
        if missing := [name for name in self._fields if name not in table.c]:
            raise WiringError(
                f"The table {table.name} has no column for {state.__name__}.{missing[0]}. "
                "Add the column, and a migration that makes it."
            )
        self.select = sa.select(*(table.c[name] for name in self._fields))
        by_ids = self.select.where(table.c.id == any_of("ids"))
        self._by_ids = Prepared(by_ids, only_reads=True)
        # In id order, so that two batches never wait for each other in a circle.
        self._locking = Prepared(by_ids.order_by(table.c.id).with_for_update())

    def parse(self, row: sa.Row[Any]) -> S:
        return self._adapter.validate_python(dict(zip(self._fields, row, strict=False)))

    def _load(self, tx: Transaction, ids: list[str], *, lock: bool) -> list[S]:
        rows = tx.fetch(self._locking if lock else self._by_ids, ids=ids)
        return [self.parse(row) for row in rows]


class Rows(_Mapped[S]):
    """Aggregates that this service owns.

    `write_once` names large fields that may never change, so that an update need not send them.
    """

    def __init__(
        self,
        noun: str,
        state: type[S],
        table: sa.Table,
        *,
        write_once: Collection[str] = (),
    ) -> None:
        super().__init__(noun, state, table)
        self._write_once = write_once
        self._timed = "traceparent" in table.c
        columns = [*self._fields, "traceparent"] if self._timed else self._fields
        self._changing = [name for name in columns if name not in write_once]
        self._insert = bulk.inserts(table, columns)
        self._update = bulk.updates(table, self._changing)

    def read_all(self, tx: Transaction, ids: Iterable[str]) -> dict[str, S]:
        wanted, held = list(ids), tx.held[self.table.name]
        states = super().read_all(tx, wanted)
        tx.seen[self.table.name] |= {id_: states.get(id_) for id_ in wanted if id_ not in held}
        return states

    def add(self, tx: Transaction, state: S) -> S:
        """`save` for a state whose id was made just now, which spares the look for its row."""
        tx.held[self.table.name].setdefault(state.id, None)
        return self.save(tx, state)

    def save(self, tx: Transaction, state: S) -> S:
        """Insert or update the row, and lock it first if `tx` has not."""
        before = self.before(tx, state.id)
        if state == before:
            return state
        for name in self._write_once if before else ():
            if getattr(state, name) != getattr(before, name):
                raise WouldBeDropped(f"`{name}` of a {self.noun} is declared as write_once")
        tx.held[self.table.name][state.id] = state
        row = vars(state) | ({"traceparent": telemetry.traceparent()} if self._timed else {})
        if before is None or state.id in tx.unwritten[self._insert]:
            tx.write(self._insert, state.id, row)
        else:
            tx.write(self._update, state.id, {name: row[name] for name in self._changing})
        return state

    def before(self, tx: Transaction, id_: str) -> S | None:
        """The state that a save would replace, locked."""
        was_locked = id_ in tx.held[self.table.name]
        current = self.lock_if_any(tx, id_)
        if tx.seen[self.table.name].pop(id_, current) != current and not was_locked:
            raise ChangedMeanwhile(f"{self.noun} {id_} has changed since it was read")
        return current


class Copies(_Mapped[S]):
    """State that is decided elsewhere. Its `version` makes the order of arrival harmless."""

    def __init__(self, noun: str, state: type[S], table: sa.Table) -> None:
        super().__init__(noun, state, table)
        self._upsert = bulk.upserts_unless_older(table, self._fields)

    def keep(self, tx: Transaction, source: object) -> None:
        """Copy the fields of `source`, unless a newer version is here already."""
        row = {name: getattr(source, name) for name in self._fields}
        waiting = tx.unwritten[self._upsert]
        if row["id"] not in waiting or waiting[row["id"]]["version"] <= row["version"]:
            tx.write(self._upsert, row["id"], row)
            tx.held[self.table.name].pop(row["id"], None)
            tx.seen[self.table.name].pop(row["id"], None)

    def read_ahead(self, tx: Transaction, ids: Iterable[str]) -> None:
        """One query for a whole batch, whose handlers then ask `if_read`."""
        tx.seen[self.table.name] |= self.read_all(tx, ids)

    def if_read(self, tx: Transaction, id_: str) -> S | None:
        """What `read_ahead` found, unless it has changed since. It costs no query."""
        return tx.seen[self.table.name].get(id_)

    def flush_before_reading(self, tx: Transaction, ids: Iterable[str] | None = None) -> None:
        """Only Postgres can say whether a waiting copy, of these or any, is the newer one."""
        waiting = tx.unwritten[self._upsert]
        if waiting and (ids is None or not waiting.keys().isdisjoint(ids)):
            tx.flush()

    def _load(self, tx: Transaction, ids: list[str], *, lock: bool) -> list[S]:
        self.flush_before_reading(tx, ids)
        return super()._load(tx, ids, lock=lock)


class InsertOnly:
    """A table whose rows are added and never changed, such as a history or an index.

    A row whose primary key is taken is an error or, with `skip_known`, is passed over.
    """

    def __init__(self, table: sa.Table, *, skip_known: bool = False) -> None:
        columns = [column.name for column in table.c if column.identity is None]
        self._key = [column.name for column in table.primary_key] if skip_known else []
        self._insert = (bulk.inserts_if_absent if skip_known else bulk.inserts)(table, columns)

    def add(self, tx: Transaction, **row: object) -> None:
        key = tuple(row[name] for name in self._key) or tx.changes
        if key not in tx.unwritten[self._insert]:
            tx.write(self._insert, key, row)
