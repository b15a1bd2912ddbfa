"""Durable timers. A timer is a row's `due_at`, so it commits with the state that set it."""

from datetime import timedelta
from functools import partial
from typing import Any

import sqlalchemy as sa
import structlog

from mallbots_chassis.messaging.handlers import Timer
from mallbots_chassis.observability import telemetry
from mallbots_chassis.observability.logged_id import LoggedId
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.errors import DatabaseDown, Locked
from mallbots_chassis.storage.locks import ShrinkingWait
from mallbots_chassis.storage.prepared import Prepared
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import Wiring, WiringError, must_have_run, name_of, supply

log = structlog.get_logger()

_BATCH = 50
_AFTER_A_FAULT = timedelta(seconds=30)
_AFTER_A_LOCK = timedelta(seconds=5)


class TimerRunner:
    """Fires one kind of timer. Replicas skip the rows that another has locked."""

    def __init__(
        self,
        timer: Timer,
        wiring: Wiring,
        batch: int = _BATCH,
        urgent: sa.ColumnElement[bool] | None = None,
    ) -> None:
        self._batch = batch
        self._timer = timer
        self._wiring = wiring
        self._database: Database = wiring[Database]
        self._table = table = timer.repository.table
        first = [] if urgent is None else [urgent.desc()]
        due = (
            sa.select(table.c.id, table.c.traceparent)
            .where(table.c.due_at <= sa.bindparam("now"))
            .order_by(*first, table.c.due_at)
            .limit(batch)
            .with_for_update(skip_locked=True)
        )
        self._due, self._one_due = (
            Prepared(due),
            Prepared(due.where(table.c.id == sa.bindparam("id"))),
        )

    def step(self) -> bool:
        """Fire a batch of what is due. True if more may be."""
        taken: dict[str, telemetry.LogContext] = {}
        waits = ShrinkingWait()
        try:
            with waits.waiting():
                self._database.run(partial(self._fire, taken=taken))
        except DatabaseDown:
            raise
        except Exception as error:
            if not isinstance(error, Locked):
                log.exception("timers failed as a batch", table=self._table.name)
            for id_, context in taken.items():
                with context:
                    self._fire_alone(id_, waits)
        return len(taken) == self._batch

    def _fire(
        self, tx: Transaction, taken: dict[str, telemetry.LogContext], only: str | None = None
    ) -> None:
        due = tx.fetch(self._due if only is None else self._one_due, now=tx.now, id=only)
        parents = {row.id: row.traceparent for row in due}
        timer, logged_id = self._timer, self._wiring[LoggedId]
        taken.clear()
        taken.update({id_: telemetry.LogContext(logged_id, None, p) for id_, p in parents.items()})
        states = timer.repository.lock_all(tx, parents)
        # All before any fires, since a fault ends the batch and each is then fired alone.
        for id_, state in states.items():
            taken[id_].thing = state
        for id_, state in states.items():
            span = telemetry.resume_trace(timer.function.__name__, parents[id_], {"id": id_})
            with taken[id_], span:
                provided = supply(timer.needs, self._wiring, tx)
                must_have_run(timer.function, timer.function(state, **provided))
                self._must_have_moved_on(tx, state)

    def _must_have_moved_on(self, tx: Transaction, before: Any) -> None:
        """Or the timer would repeat its writes and its messages every second, for ever."""
        repository = self._timer.repository
        after = repository.lock_if_any(tx, before.id)
        if after and after.due_at is not None and after.due_at == before.due_at:
            raise WiringError(
                f"{name_of(self._timer.function)} left `due_at` as it was, so its work is undone. "
                f"Save the {repository.noun} with a later `due_at`, or with None."
            )

    def _fire_alone(self, id_: str, waits: ShrinkingWait) -> None:
        def fire(tx: Transaction, wait: float) -> None:
            tx.wait_for_locks(wait)
            self._fire(tx, taken={}, only=id_)

        try:
            with waits.waiting() as wait:
                self._database.run(partial(fire, wait=wait))
        except DatabaseDown:
            raise
        except Locked as locked:
            log.warning("timer put off", table=self._table.name, id=id_, cause=str(locked))
            self._database.run(partial(self._put_off, id_=id_, by=_AFTER_A_LOCK))
        except Exception:
            log.exception("timer failed", table=self._table.name, id=id_)
            self._database.run(partial(self._put_off, id_=id_, by=_AFTER_A_FAULT))

    def _put_off(self, tx: Transaction, id_: str, by: timedelta) -> None:
        """Out of the way of the timers behind it, but never given up."""
        this_one = self._table.c.id == id_
        if tx.fetch(self._one_due, now=tx.now, id=id_):
            tx.execute(self._table.update().where(this_one).values(due_at=tx.now + by))
