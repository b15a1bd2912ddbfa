"""Aggregates kept as the events that happened to them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic, Protocol, TypeVar

import sqlalchemy as sa
from pydantic import TypeAdapter
from sqlalchemy.dialects.postgresql import JSONB

from mallbots_chassis.observability import telemetry
from mallbots_chassis.storage import bulk
from mallbots_chassis.storage.columns import Id, Time, key, optional, required, timer
from mallbots_chassis.storage.errors import ChangedMeanwhile, WouldBeDropped
from mallbots_chassis.storage.prepared import Prepared, any_of
from mallbots_chassis.storage.repository import ANY_OF_IDS, Repository
from mallbots_chassis.storage.stored import Stored
from mallbots_chassis.storage.transaction import Transaction

SNAPSHOT_EVERY = 25


class Versioned(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def version(self) -> int: ...


S = TypeVar("S", bound=Versioned)
E = TypeVar("E")


def stream_tables(noun: str, metadata: sa.MetaData) -> tuple[sa.Table, sa.Table]:
    """A row for each stream, which holds its lock, snapshot and timer; and the events."""
    streams = sa.Table(
        f"{noun}_streams",
        metadata,
        key(),
        optional("snapshot", JSONB),
        required("snapshot_version", sa.Integer, server_default="0"),
        required("snapshot_revision", sa.Integer, server_default="0"),
        *timer(f"{noun}_streams"),
    )
    events = sa.Table(
        f"{noun}_events",
        metadata,
        sa.Column("stream_id", Id, primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        required("type", sa.Text),
        required("revision", sa.Integer),
        required("data", JSONB),
        required("recorded_at", Time),
    )
    return streams, events


class Streams(Repository[S], Generic[S, E]):
    """The first of `events` starts a stream: its fields are those of the state at version 1.

    `evolve(state, event)` gives the state after each later event, and `version` is raised for it.
    A state's `due_at`, if it has one, is its timer. Raise `snapshot_revision` whenever the state's
    shape or `evolve` changes: other revisions' snapshots are then passed over.
    """

    def __init__(
        self,
        noun: str,
        state: type[S],
        tables: tuple[sa.Table, sa.Table],
        *,
        events: Sequence[Stored],
        evolve: Callable[[S, E], S],
        snapshot_revision: int,
    ) -> None:
        streams, self.events = tables
        super().__init__(noun, state, streams)
        self.stored = events
        self.snapshot_revision = snapshot_revision
        self._adapter = TypeAdapter(state)
        self._evolve = evolve
        self._by_name: Mapping[str, Stored] = {stored.name: stored for stored in events}
        self._by_class: Mapping[type, Stored] = {stored.event: stored for stored in events}

        wanted = streams.c.id == any_of("ids")
        heads = sa.select(streams.c.id).where(wanted)
        self._lock = Prepared(heads.order_by(streams.c.id).with_for_update())
        # The event that a snapshot was taken at stands for everything up to it.
        usable = streams.c.snapshot_revision == snapshot_revision
        start = sa.case((usable, streams.c.snapshot_version), else_=0)
        snapshot = sa.case((self.events.c.version == start, streams.c.snapshot))
        self._since_snapshot = Prepared(
            sa.select(self.events, snapshot.label("snapshot"))
            .join(streams, streams.c.id == self.events.c.stream_id)
            .where(wanted, self.events.c.stream_id == any_of("ids"), self.events.c.version >= start)
            .order_by(self.events.c.stream_id, self.events.c.version),
            only_reads=True,
        )
        self._open = bulk.inserts(streams, ["id", "due_at", "traceparent"])
        self._set_timer = bulk.updates(streams, ["due_at", "traceparent"])
        self._snapshot = bulk.updates(
            streams, ["snapshot", "snapshot_version", "snapshot_revision"]
        )
        self._append = bulk.inserts(self.events, self.events.c.keys())

    def start(self, tx: Transaction, first: object) -> S:
        return self._record(tx, None, first)

    def append(self, tx: Transaction, state: S, events: Sequence[E]) -> S:
        """Store what a rule decided about `state`, and lock it first if `tx` has not."""
        was_locked = state.id in tx.held[self.table.name]
        if events and self.lock(tx, state.id).version != state.version:
            error = WouldBeDropped if was_locked else ChangedMeanwhile
            raise error(f"{self.noun} {state.id} is no longer at version {state.version}")
        for event in events:
            state = self._record(tx, state, event)
        return state

    def delete(self, tx: Transaction, ids: Sequence[str]) -> None:
        """With all their events. Only for aggregates that no other service has heard of."""
        for column in self.table.c.id, self.events.c.stream_id:
            tx.execute(column.table.delete().where(column == ANY_OF_IDS), {"ids": ids})

    def rewrite(self, tx: Transaction, id_: str, data_for: Callable[[sa.Row[Any]], Any]) -> bool:
        """Give each stored event the data that `data_for` returns for its row. True if any changed.

        It is only for erasing personal data, and so the versions stay and nothing is published.
        """
        events = self.events
        self.lock(tx, id_)
        rows = tx.execute(sa.select(events).where(events.c.stream_id == id_)).all()
        changes = {row.version: data for row in rows if (data := data_for(row)) != row.data}
        for version, data in changes.items():
            this_one = events.c.stream_id == id_, events.c.version == version
            tx.execute(events.update().where(*this_one).values(data=data))
        if changes:
            no_snapshot = {"snapshot": sa.null(), "snapshot_version": 0, "snapshot_revision": 0}
            tx.execute(self.table.update().where(self.table.c.id == id_).values(no_snapshot))
        return bool(changes)

    def name_of(self, event: object) -> str:
        return self._by_class[type(event)].name

    def states_of_changed(
        self,
        tx: Transaction,
        seen: Mapping[str, int],
        unreadable: Callable[[str, Exception], None] | None = None,
    ) -> dict[str, list[S]]:
        """For each aggregate that is past its version in `seen`, every state that it has had.

        With `unreadable`, one whose events cannot be read is told to that, and is left out.
        """
        events = self.events
        latest = sa.select(events.c.stream_id, sa.func.max(events.c.version).label("version"))
        latest = latest.where(events.c.stream_id == ANY_OF_IDS).group_by(events.c.stream_id)
        versions = tx.execute(latest, {"ids": list(seen)}).all()
        states: dict[str, list[S]] = {
            r.stream_id: [] for r in versions if r.version > seen[r.stream_id]
        }
        if states:
            whole = (
                sa.select(events)
                .where(events.c.stream_id == ANY_OF_IDS)
                .order_by(*events.primary_key)
            )
            for row in tx.execute(whole, {"ids": list(states)}).all():
                if (so_far := states.get(row.stream_id)) is None:
                    continue
                try:
                    so_far.append(self._after(so_far[-1] if so_far else None, self.event_in(row)))
                except Exception as error:
                    if unreadable is None:
                        raise
                    del states[row.stream_id]
                    unreadable(row.stream_id, error)
        return states

    def _after(self, state: Any, event: Any) -> S:
        if (state is None) != isinstance(event, self.stored[0].event):
            raise ValueError(f"{self.stored[0].name!r} must be the first event, and come only once")
        if state is None:
            return self.state(**vars(event))
        return replace(self._evolve(state, event), version=state.version + 1)  # type: ignore[type-var]

    def _record(self, tx: Transaction, before: S | None, event: object) -> S:
        state, stored = self._after(before, event), self._by_class[type(event)]
        tx.held[self.table.name][state.id] = state
        due_at = getattr(state, "due_at", None)
        if before is None or due_at != getattr(before, "due_at", None):
            head = {"id": state.id, "due_at": due_at, "traceparent": telemetry.traceparent()}
            is_new = before is None or state.id in tx.unwritten[self._open]
            tx.write(self._open if is_new else self._set_timer, state.id, head)
        row = {
            "stream_id": state.id,
            "version": state.version,
            "type": stored.name,
            "revision": stored.revision,
            "data": event,
            "recorded_at": tx.now,
        }
        tx.write(self._append, (state.id, state.version), row)
        if state.version % SNAPSHOT_EVERY == 0:
            snapshot = {
                "id": state.id,
                "snapshot": state,
                "snapshot_version": state.version,
                "snapshot_revision": self.snapshot_revision,
            }
            tx.write(self._snapshot, state.id, snapshot)
        return state

    def _load(self, tx: Transaction, ids: list[str], *, lock: bool) -> list[S]:
        if lock:
            # Two statements: one that had waited for the lock would miss the events it waited for.
            heads, rows = tx.fetch_together(self._lock, self._since_snapshot, ids=ids)
            locked = {head.id for head in heads}  # Not a stream that began between the two.
            rows = [row for row in rows if row.stream_id in locked]
        else:
            rows = tx.fetch(self._since_snapshot, ids=ids)
        states: dict[str, S] = {}
        for row in rows:
            states[row.stream_id] = (
                self._after(states.get(row.stream_id), self.event_in(row))
                if row.snapshot is None
                else self._adapter.validate_python(row.snapshot)
            )
        return list(states.values())

    def event_in(self, row: sa.Row[Any]) -> Any:
        return self._by_name[row.type].read(row.data, row.revision)
