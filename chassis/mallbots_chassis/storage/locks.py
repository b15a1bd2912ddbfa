"""How long work waits for a lock, so that one held row does not hold up everything.

Ordinary contention ends in milliseconds and is waited out. A wait that times out marks its rows as
contested, and whoever wants one of them next is refused at once for as long as it stays locked.
"""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from time import monotonic

from mallbots_chassis.storage.errors import Locked

# Seconds. A batch keeps the locks that it has while it waits for the next, so it gives up before
# a request that is queued behind it does. A change to a whole table gives up before either.
REQUEST_WAIT = 2.0
BATCH_WAIT = 1.5
# Longer than Postgres's deadlock_timeout, after which autovacuum is told to step aside.
TABLE_WAIT = 1.2

_SHORTEST_WAIT = 0.005
# Longer than a parked message waits between its tries.
_REMEMBERED_FOR = 60


def as_setting(seconds: float) -> str:
    return f"{round(seconds * 1000)}ms"


class ContestedRows:
    """The rows that this process has lately waited for in vain."""

    def __init__(self) -> None:
        self._until: dict[tuple[str, str], float] = {}
        self._changing = threading.Lock()

    def among(self, table: str, ids: Iterable[str]) -> list[str]:
        if not self._until:
            return []
        now = monotonic()
        return [id_ for id_ in ids if self._until.get((table, id_), now) > now]

    def add(self, table: str, ids: Iterable[str]) -> None:
        now = monotonic()
        with self._changing:
            recent = {row: until for row, until in self._until.items() if until > now}
            self._until = recent | {(table, id_): now + _REMEMBERED_FOR for id_ in ids}

    def discard(self, table: str, ids: Iterable[str]) -> None:
        with self._changing:
            for id_ in ids:
                self._until.pop((table, id_), None)


class ShrinkingWait:
    """The lock wait for a queue of work that is done one at a time.

    Each wait in vain shortens the next, so a long queue for one lock costs little more than one
    wait. This also covers the locks that ContestedRows cannot name, such as an upsert's.
    """

    def __init__(self) -> None:
        self._seconds = BATCH_WAIT

    @contextmanager
    def waiting(self) -> Iterator[float]:
        started = monotonic()
        try:
            yield self._seconds
        except Locked:
            if monotonic() - started >= self._seconds:
                self._seconds = max(self._seconds / 8, _SHORTEST_WAIT)
            raise
