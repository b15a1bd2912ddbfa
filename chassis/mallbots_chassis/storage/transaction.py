"""The unit of work: state and the messages about it commit together, or not at all.

docs/unit-of-work.md has its rules.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from contextvars import copy_context
from datetime import datetime
from functools import partial
from typing import Any

import sqlalchemy as sa
import structlog

from mallbots_chassis.messages import Command, Envelope, Event, must_be_addressed
from mallbots_chassis.messaging.claim_check import ClaimCheck
from mallbots_chassis.settings import Settings
from mallbots_chassis.storage import bulk, locks
from mallbots_chassis.storage.connection import LazyConnection
from mallbots_chassis.storage.errors import DatabaseDown
from mallbots_chassis.storage.outbox import Outbox
from mallbots_chassis.storage.prepared import Call, Prepared
from mallbots_chassis.storage.restore_gate import Gate
from mallbots_chassis.wiring import Provided, WiringError, must_be_plain, must_have_run

log = structlog.get_logger()

_LOCK_WAIT = Prepared(sa.text("SELECT set_config('lock_timeout', :wait, true)"))
_TAKE_TURNS = Prepared(sa.text("SELECT pg_advisory_xact_lock(hashtextextended(:name, 0))"))


class Transaction(Provided):
    """Connects at its first query, and keeps its writes back so that they travel together.

    After `commit` it holds no connection and no lock, and can be used again. `Database.run`
    passes `end` once its work has returned, and any later use is an error.
    """

    def __init__(
        self,
        engine: sa.Engine | Gate,
        service: str,
        clock: Callable[[], datetime],
        claim_check: ClaimCheck,
        settings: Settings,
        contested: locks.ContestedRows,
    ) -> None:
        self.service = service
        self.contested = contested
        self._clock = clock
        self.outbox = Outbox(self, claim_check, settings)
        self._connection = LazyConnection(engine)
        self.now = clock()
        # The message being handled, if there is one.
        self.cause: Envelope | None = None
        # Grows with every write, so that a caller can tell whether a handler has made one.
        self.changes = 0
        # The next three belong to the repositories. By table and id: each locked row as it now
        # stands, and each row as it was read without a lock. None stands for no row.
        self.held: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self.seen: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self.unwritten: defaultdict[bulk.BulkWrite, dict[Hashable, bulk.Row]] = defaultdict(dict)
        self._postponed: list[Call] = []
        self._afterwards: list[Callable[[], object]] = []
        self._has_ended = False

    def execute(
        self, statement: sa.Executable, parameters: Mapping[str, Any] | None = None
    ) -> sa.CursorResult[Any]:
        """Run any SQL. It sees the earlier writes, and later reads see what it writes."""
        self.flush()
        if not statement.is_select:
            self.changes += 1
            self.held.clear()
        return self.execute_unflushed(statement, parameters)

    def execute_unflushed(
        self, statement: sa.Executable, parameters: Mapping[str, Any] | None = None
    ) -> sa.CursorResult[Any]:
        """For a statement on which no waiting write bears."""
        return self._connected().execute(statement, parameters)

    def fetch(self, statement: Prepared, **parameters: Any) -> list[Any]:
        """The rows of a fixed statement, at a fraction of the cost. It sees no waiting write."""
        return self.fetch_together(statement, **parameters)[0]

    def fetch_together(self, *statements: Prepared, **parameters: Any) -> list[list[Any]]:
        """`fetch` for several, in one round trip. Each starts once the one before has ended."""
        return self._connected().run([(statement, parameters) for statement in statements])

    def postpone(self, statement: Prepared, **parameters: Any) -> None:
        """Keep back a write that gives no answer, to a table that has no repository."""
        self._must_not_have_ended()
        self._postponed.append((statement, parameters))
        self.changes += 1

    def read_clock(self) -> datetime:
        """The time at this instant. `now` is when the work began, before it waited for any lock."""
        return self._clock()

    @property
    def sent_at(self) -> datetime:
        """When the message in hand was written, which may be long before it is handled."""
        time = self.cause and self.cause.headers.get("ce_time")
        return datetime.fromisoformat(time) if time else self.now

    def wait_for_locks(self, seconds: float) -> None:
        """Until the commit, wait this long for each lock, in place of the usual time."""
        self.fetch(_LOCK_WAIT, wait=locks.as_setting(seconds))

    def retire_connection(self) -> None:
        """Close it at the commit. It would keep a buffer as large as its largest statement."""
        self.flush()
        self._connection.retire()

    def take_turns(self, name: str) -> None:
        """Lock a name until the commit, for work that has no row to lock yet."""
        if name not in self.held["turns taken"]:
            self.fetch(_TAKE_TURNS, name=name)
            self.held["turns taken"][name] = True

    def write(self, statement: bulk.BulkWrite, key: Hashable, row: bulk.Row) -> None:
        """Keep a row back for the next flush. A later row with the same key replaces it."""
        self._must_not_have_ended()
        self.unwritten[statement][key] = row
        self.changes += 1

    def publish(self, event: Event, name: str) -> None:
        """Add the event to the outbox, under one of its `event_names`."""
        must_be_addressed(type(event))
        if name not in event.event_names:
            raise ValueError(f"{type(event).__name__} lacks {name!r} in its event_names")
        self.outbox.add(event, event.topic, event.id, type=event.type.replace("*", name))

    def send(self, command: Command, key: str, *, reply_to: str, context: str) -> None:
        """The reply goes to the topic `reply_to`, and carries `context` back."""
        must_be_addressed(type(command))
        self.outbox.add(command, command.topic, key, reply_to=reply_to, reply_context=context)

    def after_commit(self, action: Callable[[], object]) -> None:
        """For a call to the outside, which must not hold a lock. A crash can skip it."""
        self._must_not_have_ended()
        must_be_plain(action)
        # A batch commits outside its messages' spans, and the action belongs to one of them.
        self._afterwards.append(
            partial(copy_context().run, lambda: must_have_run(action, action()))
        )
        self.changes += 1

    def flush(self) -> None:
        if writes := self._take_writes():
            self._connected().run(writes)

    def commit(self, *, end: bool = False) -> None:
        self._connection.commit(self._take_writes())
        afterwards = self._afterwards
        self.rollback(end=end)
        _run_all(afterwards)

    def rollback(self, *, end: bool = False) -> None:
        self._has_ended |= end
        self.held.clear()
        self.seen.clear()
        self.unwritten.clear()
        self._postponed.clear()
        self.outbox.added = 0
        self._afterwards = []
        self.now = self._clock()
        self._connection.close()

    def _connected(self) -> LazyConnection:
        self._must_not_have_ended()
        return self._connection

    def _take_writes(self) -> list[Call]:
        writes = [*bulk.statements(self.unwritten), *self._postponed]
        self.unwritten.clear()
        self._postponed.clear()
        return writes

    def _must_not_have_ended(self) -> None:
        if self._has_ended:
            raise WiringError(
                "This Transaction's work has ended, so nothing would commit it. In a thread or "
                "after the commit, start another with `database.run`."
            )


def _run_all(actions: list[Callable[[], object]]) -> None:
    """One that fails does not stop the rest. The first failure is raised at the end."""
    failures = []
    for action in actions:
        try:
            action()
        except DatabaseDown:
            # The rest could not record their outcomes, so each call would be made twice.
            raise
        except Exception as error:
            log.exception("an action after the commit failed")
            failures.append(error)
    if failures:
        raise failures[0]
