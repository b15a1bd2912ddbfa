"""A call that a row owes to the outside, such as a card capture or an email.

A database transaction cannot include such a call, so a try has three parts:

1. A transaction takes a lease, by moving the row's `due_at` on. If the process dies from here
   on, the lease runs out and any replica tries again.
2. The call is made, with no transaction open.
3. Another transaction records the answer, against the rows as they are by then.

The call is therefore made at least once. Making a repeat harmless is the subclass's job.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Generic, TypeVar, cast

import sqlalchemy as sa
import structlog

from mallbots_chassis.calls.owing import Owing
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.columns import Time, optional, required, timer
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.errors import DatabaseDown
from mallbots_chassis.storage.rows import Rows
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import Provided, must_be_plain, must_have_run

log = structlog.get_logger()

S = TypeVar("S", bound=Owing)
Request = TypeVar("Request")
Answer = TypeVar("Answer")


def owed_call(table: str) -> tuple[sa.schema.SchemaItem, ...]:
    """The columns of a table whose rows can owe a call. They include its timer."""
    return (
        required("tries", sa.Integer),
        optional("owed_since", Time),
        optional("last_error", sa.Text),
        *timer(table),
    )


@dataclass(frozen=True)
class Backoff:
    """The pause grows by `step` with each try up to half a minute, and then with the call's age."""

    step: timedelta = timedelta(seconds=1)
    longest: timedelta = timedelta(minutes=10)

    def pause(self, tries: int, age: timedelta) -> timedelta:
        early = min(self.step * tries, timedelta(seconds=30))
        return min(max(early, age / 4), self.longest)


@dataclass(frozen=True)
class Try(Generic[Request]):
    """A call whose lease is taken."""

    id: str
    request: Request
    lease_ends: datetime


class OwedCalls(Provided, ABC, Generic[S, Request, Answer]):
    """Subclass it for each table, and give an instance to `Service.call_outside`.

    It runs the table's timer, so the table has no `handlers.timer`.
    """

    rows: Rows[S]
    # What an operator is shown. `kind` is one of `kinds`, or NULL where the row only waits.
    # Without it, every row that has a timer owes the first of `kinds`.
    kinds: tuple[str, ...]
    kind: sa.ColumnElement[Any] | None = None
    order_id: sa.ColumnElement[Any] = sa.null()
    # Other columns that say whose call it is. Each is shown under its name.
    about: tuple[sa.ColumnElement[Any], ...] = ()
    # Rows that meet this are taken first when many are due.
    urgent: sa.ColumnElement[bool] | None = None

    # At least one and a half times the longest call: the first third may go on waiting in line.
    lease = timedelta(seconds=45)
    # Whether two tries at once do no harm. If so, an operator's retry may cut a lease short.
    tries_may_overlap = False
    backoff = Backoff()
    # How many calls a replica makes at once, and how many leases it takes in one transaction.
    callers = 4
    batch = 4

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        steps = cls.review, cls.request, cls.call, cls.record, cls.save, cls.next_try
        for method in *steps, cls.repeats_failure:
            must_be_plain(method)

    def __init__(self, database: Database) -> None:
        self.database = database

    def review(self, tx: Transaction, state: S) -> S:
        """Apply the rules of a locked row whose timer is due. If it still is, a call is owed."""
        return state

    def request(self, tx: Transaction, state: S) -> Request:
        """All that `call` needs, which by default is the state. Its `tries` counts this try."""
        return cast(Request, state)

    @abstractmethod
    def call(self, request: Request) -> Answer:
        """Raise Unavailable to be tried again. Operators read its text: keep secrets out."""

    @abstractmethod
    def record(self, tx: Transaction, id_: str, answer: Answer) -> Request | None:
        """Lock the rows afresh and save the outcome. A request that it returns is made at once.

        A row whose `due_at` it leaves alone still owes its call, and is tried again later.
        """

    def repeats_failure(self, answer: Answer) -> bool:
        """Whether it only says again that the last try failed. That try's error then stays."""
        return False

    def save(self, tx: Transaction, state: S) -> S:
        """Every save of a row goes through here, for a subclass that publishes them."""
        return self.rows.save(tx, state)

    def next_try(self, state: S, now: datetime) -> datetime:
        return now + self.backoff.pause(state.tries, now - (state.owed_since or now))

    def save_and_try(self, tx: Transaction, state: S) -> S:
        """For a route whose caller waits: the call is made as `tx` commits, on this thread."""
        state, booked = self.book(tx, state)
        if booked:
            tx.after_commit(partial(self.make, booked))
        return state

    def book(self, tx: Transaction, state: S) -> tuple[S, Try[Request] | None]:
        """Save the row, with a lease if it owes a call now."""
        state = self.review(tx, state)
        if state.due_at is None or state.due_at > tx.now:
            return self.save(tx, state), None
        if state.tries == 0 or state.owed_since is None:
            state = replace(state, owed_since=state.due_at, last_error=None)
        lease_ends = tx.now + self.lease
        state = self.save(tx, replace(state, tries=state.tries + 1, due_at=lease_ends))
        return state, Try(state.id, self.request(tx, state), lease_ends)

    def make(self, booked: Try[Request]) -> None:
        """Make the call, and each that follows from its answer. Open no transaction around it."""
        try:
            answer = must_have_run(self.call, self.call(booked.request))
            following = self.database.run(partial(self._conclude, made=booked, answer=answer))
        except DatabaseDown:
            raise
        except Exception as error:
            self.database.run(partial(self._fail, made=booked, cause=self._log(booked, error)))
            return
        if following:
            self.make(following)

    def _conclude(self, tx: Transaction, made: Try[Request], answer: Answer) -> Try[Request] | None:
        following = self.record(tx, made.id, answer)
        state = self.rows.lock(tx, made.id)
        if state.due_at != made.lease_ends:  # It is settled, or is another try's by now.
            return None
        if following is None:
            error = state.last_error if self.repeats_failure(answer) else None
            self.save(tx, replace(state, due_at=self.next_try(state, tx.now), last_error=error))
            return None
        self.save(tx, replace(state, due_at=tx.now + self.lease))
        return Try(made.id, following, tx.now + self.lease)

    def _fail(self, tx: Transaction, made: Try[Request], cause: str) -> None:
        state = self.rows.lock(tx, made.id)
        if state.due_at == made.lease_ends:
            self.save(tx, replace(state, due_at=self.next_try(state, tx.now), last_error=cause))

    def _log(self, made: Try[Request], error: Exception) -> str:
        whose = {f"{self.rows.noun}_id": made.id}
        if isinstance(error, Unavailable):
            log.warning("outcome unknown", cause=str(error), **whose)
            return str(error)[:500].replace("\0", "")
        log.error("call failed", exc_info=error, **whose)
        return f"The service failed with {type(error).__name__}. Its log has the cause."
