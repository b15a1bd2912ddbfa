"""A transaction's connection: taken from the pool at the first statement, and not before."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

import psycopg
import sqlalchemy as sa

from mallbots_chassis.storage.prepared import BEGIN, COMMIT, Call, Parameters, Pipelining
from mallbots_chassis.storage.restore_gate import Gate

T = TypeVar("T")


class LazyConnection:
    def __init__(self, engine: sa.Engine | Gate) -> None:
        self._engine = engine
        self._open: sa.Connection | None = None

    def execute(
        self, statement: sa.Executable, parameters: Parameters | None
    ) -> sa.CursorResult[Any]:
        return self._use(lambda connection: connection.execute(statement, parameters))

    def run(self, calls: Sequence[Call]) -> list[list[Any]]:
        """The rows of each, in one round trip."""
        return self._use(lambda connection: _run(connection, calls))[-len(calls) :]

    def commit(self, writes: Sequence[Call]) -> None:
        """The last writes and the COMMIT share a round trip."""
        if self._open is None and writes:
            # A first trip may be made twice, so the COMMIT must not be in it.
            self.run(writes)
            writes = []
        if self._open is not None and (writes or _driver_of(self._open).is_in_a_transaction):
            _run(self._open, [*writes, (COMMIT, {})])

    def retire(self) -> None:
        if self._open is not None:
            self._open.detach()

    def close(self) -> None:
        """Whatever is not committed is rolled back."""
        connection, self._open = self._open, None
        if connection is not None:
            connection.close()

    def _use(self, work: Callable[[sa.Connection], T]) -> T:
        if self._open is not None:
            return work(self._open)
        self._open = self._engine.connect()
        try:
            return work(self._open)
        except sa.exc.DBAPIError as error:
            if not error.connection_invalidated:
                raise
            # The pool's connection died while idle. Nothing was done on it, so take a new one.
            self.close()
            self._open = self._engine.connect()
            return work(self._open)


def _run(connection: sa.Connection, calls: Sequence[Call]) -> list[list[Any]]:
    driver = _driver_of(connection)
    # Each statement sees what is committed when it starts, in a transaction or not.
    if not (driver.is_in_a_transaction or all(each.only_reads for each, _ in calls)):
        calls = [(BEGIN, {}), *calls]
    try:
        return driver.run(calls)
    except psycopg.Error as error:
        # As if SQLAlchemy had made the call: it raises its own error, and replaces a dead pool.
        if not connection.in_transaction():
            connection.begin()
        sql = "; ".join(each.sql for each, _ in calls)
        connection._handle_dbapi_exception(error, sql, None, None, None)


def _driver_of(connection: sa.Connection) -> Pipelining:
    return cast(Pipelining, connection.connection.dbapi_connection)
