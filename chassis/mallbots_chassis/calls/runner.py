"""Makes one table's owed calls as they fall due, on a bounded pool of threads."""

from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from functools import partial
from typing import Any

from mallbots_chassis.calls.owed import OwedCalls, Try
from mallbots_chassis.calls.owing import Owing
from mallbots_chassis.messaging.handlers import Timer
from mallbots_chassis.messaging.timers import TimerRunner
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import Wiring


class CallRunner:
    def __init__(self, calls: OwedCalls[Any, Any, Any], wiring: Wiring) -> None:
        self._calls = calls
        timer = Timer(calls.rows, self.make_owed_call, {"tx": Transaction})
        self._timer = TimerRunner(timer, wiring, calls.batch, calls.urgent)
        self._pool = ThreadPoolExecutor(calls.callers, f"calling for {calls.rows.table.name}")
        self._under_way: set[Future[None]] = set()
        self._taken = 0

    def step(self) -> bool:
        """Take more rows if a caller is free. False once nothing is due or under way."""
        self._taken = 0
        if len(self._under_way) < self._calls.callers:
            self._timer.step()
        if not self._under_way:
            return self._taken > 0
        ended, self._under_way = wait(self._under_way, 1, FIRST_COMPLETED)
        for call in ended:
            call.result()  # If the database is down, this loop waits for it as any other does.
        return True

    def close(self) -> None:
        self._pool.shutdown()

    def make_owed_call(self, state: Owing, tx: Transaction) -> None:
        self._taken += 1
        _, booked = self._calls.book(tx, state)
        if booked:
            tx.after_commit(partial(self._submit, booked))

    def _submit(self, booked: Try[Any]) -> None:
        self._under_way.add(self._pool.submit(copy_context().run, self._make_in_time, booked))

    def _make_in_time(self, booked: Try[Any]) -> None:
        # After a long wait in line it could outlast its lease, and meet another replica's try.
        if booked.lease_ends - self._calls.database.clock() >= self._calls.lease * 2 / 3:
            self._calls.make(booked)
