"""The service's connection to its own Postgres."""

import time
from collections.abc import Callable
from datetime import datetime
from typing import TypeVar

import sqlalchemy as sa
import structlog
from pydantic_core import from_json

from mallbots_chassis.messaging.claim_check import ClaimCheck
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.settings import DatabaseSettings, Settings
from mallbots_chassis.storage import errors, locks
from mallbots_chassis.storage.clock import PostgresClock
from mallbots_chassis.storage.errors import DatabaseDown
from mallbots_chassis.storage.restore_gate import Gate
from mallbots_chassis.storage.schema_guard import SchemaGuard
from mallbots_chassis.storage.statement_watchdog import Watchdog
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import Provided, must_have_run

log = structlog.get_logger()

T = TypeVar("T")

# Unique violation and deadlock: another transaction got there first, and a second try sees that.
_LOST_A_RACE = ("23505", errors.DEADLOCK)
# psycopg has dropped the prepared statements, and a second try prepares them again.
_UNPREPARED = "26000"
# Connection lost, out of resources, shutting down, or demoted to a read-only standby.
_OUTAGE = ("08", "53", "57P", "25006")
_TRIES = 4

# Every query here has an index. Without enable_seqscan=off, a plan that was prepared while a table
# was nearly empty would go on scanning it as it grows.
# With the tcp_ settings, Postgres frees the locks and connections of a pod whose node has died.
_SESSION = f"""
    SET timezone = 'UTC'; SET enable_seqscan = off; SET jit = off;
    SET statement_timeout = '60s'; SET idle_in_transaction_session_timeout = '120s';
    SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 5;
    SET tcp_user_timeout = '15s';
    SET lock_timeout = '{locks.as_setting(locks.REQUEST_WAIT)}'
"""
# A server that has vanished is noticed in seconds, not after TCP's own quarter of an hour.
_LIBPQ = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "tcp_user_timeout": 20_000,
}


def connect(settings: DatabaseSettings) -> sa.Engine:
    return sa.create_engine(
        sa.make_url(settings.database_url.get_secret_value()).set(drivername="postgresql+psycopg"),
        connect_args=_LIBPQ,
        pool_size=settings.database_connections,
        max_overflow=0,
        pool_timeout=5,
        pool_use_lifo=True,
        json_deserializer=from_json,
        hide_parameters=True,
    )


class Database(Provided):
    def __init__(self, service: str, settings: Settings) -> None:
        self.service = service
        self.claim_check = ClaimCheck(settings.claim_check_url)
        self.postgres_clock = PostgresClock()
        # Every stored moment comes from this. A test may put a clock of its own here.
        self.clock: Callable[[], datetime] = self.postgres_clock
        self.engine = connect(settings)
        self.schema_guard = SchemaGuard(self.engine)
        self.gate = Gate(service, self.engine)
        self._settings = settings
        self._contested = locks.ContestedRows()
        self._watchdog = Watchdog(_SESSION)
        sa.event.listen(self.engine, "do_connect", self._watchdog.connect)

    def run(self, work: Callable[[Transaction], T]) -> T:
        """Do `work` in a transaction and commit. If it loses a race, do it again from the start."""
        tries_left = _TRIES
        while True:
            if self._watchdog.frozen:
                raise DatabaseDown(f"The {self.service} database is down.")
            tries_left -= 1
            try:
                return self._run_once(work)
            except errors.ChangedMeanwhile:
                if not tries_left:
                    raise
            except sa.exc.TimeoutError as error:
                raise DatabaseDown(f"The {self.service} database is busy.") from error
            except sa.exc.DBAPIError as error:
                state = errors.sqlstate(error)
                if state == errors.LOCK_TIMEOUT:
                    raise errors.Locked(self.service) from error
                if state == errors.STATEMENT_TIMEOUT:
                    raise Unavailable(f"The {self.service} database took too long.") from error
                if (
                    state.startswith(_OUTAGE)
                    if state
                    else isinstance(error, sa.exc.OperationalError)
                ):
                    raise DatabaseDown(f"The {self.service} database is down.") from error
                if state not in (*_LOST_A_RACE, _UNPREPARED) or not tries_left:
                    raise

    def run_patiently(self, work: Callable[[Transaction], T]) -> T:
        """For an operator's repair: it gives way to a lock, and tries until the lock is free."""
        while True:
            try:
                return self.run(work)
            except errors.Locked as locked:
                log.warning("waiting", cause=str(locked))
                time.sleep(1)

    def _run_once(self, work: Callable[[Transaction], T]) -> T:
        tx = Transaction(
            self.gate, self.service, self.clock, self.claim_check, self._settings, self._contested
        )
        try:
            if self.clock is self.postgres_clock and self.postgres_clock.is_stale:
                self.postgres_clock.ask_postgres(tx)
                tx.commit()  # It frees the connection, and takes `tx.now` afresh.
            result = must_have_run(work, work(tx))
            tx.commit(end=True)
            return result
        finally:
            tx.rollback(end=True)
