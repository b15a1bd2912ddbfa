"""The time as Postgres has it, so that all the replicas of a service agree.

Postgres is asked every few seconds. In between, the time is its last answer plus the seconds since
by the monotonic clock, which nobody can set. So a transaction makes no round trip for the time.
"""

import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from mallbots_chassis.storage.prepared import Prepared
from mallbots_chassis.storage.transaction import Transaction

_ASK = Prepared(sa.text("SELECT clock_timestamp()"), only_reads=True)
_ASK_EVERY_SECONDS = 10
# An answer may be as old as its round trip was long, so after a slow one Postgres is asked again.
_PROMPT_SECONDS, _MOST_TRIES = 0.005, 3


@dataclass(frozen=True)
class _Reading:
    """One moment, by Postgres's clock and by this machine's two."""

    postgres: datetime
    monotonic: float
    wall: float

    def postgres_at(self, monotonic: float) -> datetime:
        return self.postgres + timedelta(seconds=monotonic - self.monotonic)


class PostgresClock:
    def __init__(self) -> None:
        self._reading: _Reading | None = None

    def __call__(self) -> datetime:
        """Before Postgres's first answer it is this machine's time, which no transaction gets."""
        if self._reading is None:
            return datetime.fromtimestamp(time.time(), UTC)
        return self._reading.postgres_at(time.monotonic())

    @property
    def is_stale(self) -> bool:
        if (reading := self._reading) is None:
            return True
        # The monotonic clock stands still while a machine sleeps, and only the wall clock tells.
        seconds = max(time.monotonic() - reading.monotonic, abs(time.time() - reading.wall))
        return seconds > _ASK_EVERY_SECONDS

    def ask_postgres(self, tx: Transaction) -> None:
        for _ in range(_MOST_TRIES):
            asked_at = time.monotonic()
            [(answer,)] = tx.fetch(_ASK)
            answered_at = time.monotonic()
            round_trip = answered_at - asked_at
            # Postgres's time now lies between these. The clock is moved no further than it must be.
            earliest, latest = answer, answer + timedelta(seconds=round_trip)
            believed = self._reading.postgres_at(answered_at) if self._reading else earliest
            self._reading = _Reading(min(max(believed, earliest), latest), answered_at, time.time())
            if round_trip < _PROMPT_SECONDS:
                return
