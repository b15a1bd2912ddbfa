"""Keeps work away from a database that has gone back in time, or may have.

A restore ends every connection, so each new one reads which incarnation of the database it has
reached. A new incarnation shuts the gate before that connection is used, and so before an overdue
timer can fire. `restore/guard.py` opens it again. A pooled connection pays nothing for this.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum, auto
from typing import Any

import psycopg
import sqlalchemy as sa

from mallbots_chassis.storage.errors import OnHold

# It changes with a restart, a failover, and a dump that is loaded into a running server.
INCARNATION = """concat_ws(
    ' ', pg_postmaster_start_time(), CAST(to_regclass('outbox') AS oid),
    (SELECT oid FROM pg_database WHERE datname = current_database())
)"""
# Longer than the guard takes to find that Kafka does not answer.
_WAIT_SECONDS = 5


class Work(Enum):
    # Reads, and the recovery itself.
    ANYTIME = auto()
    # A request with which a person corrects what the recovery could not, such as a stock count.
    CORRECTION = auto()
    # Any other request that may change something, with the outside calls that it waits for.
    WRITE = auto()
    # What nobody is waiting for: handlers, timers, owed calls, pruning.
    BACKGROUND = auto()


class Standing(Enum):
    CHECKED = auto()
    UNCHECKED = auto()
    # Kafka cannot be asked. Its outage must not close the shop, even if Postgres restarts in it.
    KAFKA_IS_DOWN = auto()
    ON_HOLD = auto()
    # Still on hold, until a person resumes it.
    RECOVERED = auto()


_ALLOWED = {
    Standing.CHECKED: set(Work),
    Standing.UNCHECKED: {Work.ANYTIME},
    Standing.KAFKA_IS_DOWN: {Work.ANYTIME, Work.CORRECTION, Work.WRITE},
    Standing.ON_HOLD: {Work.ANYTIME},
    Standing.RECOVERED: {Work.ANYTIME, Work.CORRECTION},
}

_work: ContextVar[Work] = ContextVar("work", default=Work.ANYTIME)


@contextmanager
def doing(work: Work) -> Iterator[None]:
    """Say what the transactions in this block are for."""
    token = _work.set(work)
    try:
        yield
    finally:
        _work.reset(token)


class Gate:
    """Open until `watch` is called, which only a service that is being served does."""

    def __init__(self, service: str, engine: sa.Engine) -> None:
        self._service = service
        self._engine = engine
        self._changed = threading.Condition()
        self._incarnation: str | None = None
        self.standing = Standing.CHECKED

    @property
    def is_on_hold(self) -> bool:
        return self.standing in (Standing.ON_HOLD, Standing.RECOVERED)

    @property
    def checked_incarnation(self) -> str | None:
        """The one for which the gate is wide open, if it is."""
        with self._changed:
            return self._incarnation if self.standing is Standing.CHECKED else None

    def watch(self) -> None:
        self.standing = Standing.UNCHECKED
        sa.event.listen(self._engine, "connect", self._note_connection)

    def connect(self) -> sa.Connection:
        """Raises OnHold unless the work that this thread is `doing` may go on."""
        work = _work.get()
        while True:
            connection = self._engine.connect()
            if work in _ALLOWED[self.standing]:
                return connection
            connection.close()
            self._wait_to_be_allowed(work)

    def saw(self, incarnation: str) -> None:
        with self._changed:
            if incarnation != self._incarnation:
                self._incarnation, self.standing = incarnation, Standing.UNCHECKED
                self._changed.notify_all()

    def decide(self, incarnation: str, standing: Standing) -> None:
        """Ignored if the database has changed again meanwhile."""
        with self._changed:
            if incarnation == self._incarnation:
                self.standing = standing
                self._changed.notify_all()

    def wait_until_unchecked(self, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.standing is Standing.UNCHECKED, seconds)

    def _note_connection(self, connection: psycopg.Connection[Any], _record: object) -> None:
        [(incarnation,)] = connection.execute(f"SELECT {INCARNATION}").fetchall()
        connection.commit()
        self.saw(incarnation)

    def _wait_to_be_allowed(self, work: Work) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.standing is not Standing.UNCHECKED, _WAIT_SECONDS)
            if work in _ALLOWED[self.standing]:
                return
            if self.is_on_hold:
                raise OnHold(f"The {self._service} service is on hold: its database was restored.")
            raise OnHold(f"The {self._service} database is yet to be compared with Kafka.")
