"""Tells a slow statement from a frozen server or a stalled connection.

A frozen Postgres still acknowledges every packet, so keepalives never fire, and it cannot enforce
its own statement_timeout. A fixed deadline would cut long work short. So when a statement has been
silent for a while, a second connection asks the server whether it is still working on it.
"""

import select
import threading
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from time import monotonic
from typing import Any

import psycopg
import structlog
from psycopg.errors import ConnectionTimeout

from mallbots_chassis.storage.prepared import Pipelining

log = structlog.get_logger()

# Seconds of silence before the server is asked, and for it to answer. Together they are how long
# a caller waits for a frozen server.
_ASK_AFTER, _ANSWER_WITHIN = 2.5, 3
# Past statement_timeout, which the server enforces unless this one backend is frozen.
_LONGEST_SILENCE = 70

# The start time tells a backend from a later one with the same pid.
_WHO = "SELECT pid, backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid()"
_THAT_BACKEND = "FROM pg_stat_activity WHERE pid = %s AND backend_start = %s"
_IS_WORKING = f"SELECT wait_event_type IS DISTINCT FROM 'Client' {_THAT_BACKEND}"
_END = f"SELECT pg_terminate_backend(pid) {_THAT_BACKEND}"

Steps = Generator[Any, Any, Any]


class _GaveUp(psycopg.OperationalError):
    pass


class _Watched(Pipelining):
    """Calls `check` with the seconds of silence so far, ten times a second while it waits."""

    check: Callable[[float], None]
    backend: tuple[Any, ...] = (None, None)

    def hears_within(self, seconds: float) -> bool:
        socket = select.poll()
        socket.register(self.fileno(), select.POLLIN)
        return bool(socket.poll(seconds * 1000))

    def wait(self, gen: Steps, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().wait(self._checking(gen), *args, **kwargs)
        except _GaveUp as error:
            self.pgconn.finish()
            raise psycopg.OperationalError(str(error)) from None

    def _checking(self, steps: Steps) -> Steps:
        heard_at = monotonic()
        try:
            wanted = next(steps)
            while True:
                if ready := (yield wanted):
                    heard_at = monotonic()
                else:
                    self.check(monotonic() - heard_at)
                wanted = steps.send(ready)
        except StopIteration as finished:
            return finished.value


class Watchdog:
    """Opens a pool's connections. While the server is frozen, they all fail at once."""

    def __init__(self, session: str) -> None:
        self._session = session
        self._frozen = threading.Lock()

    @property
    def frozen(self) -> bool:
        return self._frozen.locked()

    def connect(
        self, _dialect: object, _record: object, args: list[Any], params: dict[str, Any]
    ) -> psycopg.Connection[Any]:
        """For SQLAlchemy's do_connect event."""
        self._must_not_be_frozen()
        brief: dict[str, Any] = params | {"connect_timeout": _ANSWER_WITHIN, "autocommit": True}
        second = partial(_Watched.connect, *args, **brief)
        try:
            connection = _Watched.connect(*args, **params)
        except ConnectionTimeout:
            self._until_it_answers(second)
            raise
        connection.check = self._checker(connection, second)
        try:
            connection.execute(self._session)
            [connection.backend] = connection.execute(_WHO).fetchall()
            connection.commit()
        except psycopg.Error:
            connection.close()
            raise
        return connection

    def _checker(self, first: _Watched, second: Callable[[], _Watched]) -> Callable[[float], None]:
        asked_at = 0.0

        def check(silence: float) -> None:
            nonlocal asked_at
            self._must_not_be_frozen()
            if min(silence, monotonic() - asked_at) < _ASK_AFTER:
                return
            if silence > _LONGEST_SILENCE or not self._is_working(first, second):
                raise _GaveUp("the connection has gone silent")
            asked_at = monotonic()

        return check

    def _is_working(self, first: _Watched, second: Callable[[], _Watched]) -> bool:
        try:
            with closing(second()) as connection:
                connection.check = _must_be_prompt
                working = connection.execute(_IS_WORKING, first.backend).fetchone() == (True,)
                # If it is not, it may have finished a moment ago.
                if working or first.hears_within(1):
                    return True
                # It waits for us while we wait for it. Ending it frees its locks.
                connection.execute(_END, first.backend)
                return False
        except ConnectionTimeout:
            self._until_it_answers(second)
            return False
        except psycopg.Error as error:
            # A server that turns a connection away, say for having too many, is running.
            return error.sqlstate is not None or "FATAL" in str(error)

    def _must_not_be_frozen(self) -> None:
        if self.frozen:
            raise _GaveUp("the server is not answering")

    def _until_it_answers(self, second: Callable[[], _Watched]) -> None:
        """Count the server as frozen. A thread waits for the thaw, so that no caller has to."""

        def wait() -> None:
            try:
                while _times_out(second):
                    pass
            finally:
                self._frozen.release()

        if self._frozen.acquire(blocking=False):
            log.warning("the database is not answering")
            threading.Thread(target=wait, name="watchdog", daemon=True).start()


def _times_out(connect: Callable[[], _Watched]) -> bool:
    try:
        connect().close()
    except psycopg.Error as error:
        return isinstance(error, ConnectionTimeout)
    return False


def _must_be_prompt(silence: float) -> None:
    if silence > _ANSWER_WITHIN:
        raise _GaveUp("the server is not answering")
