"""Runs plans on locked sagas. A saga's state, commands and next timeout commit together."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import partial
from typing import Annotated, Any, Generic, cast

import sqlalchemy as sa
from typing_extensions import TypeVar

from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.sagas import metrics, rules
from mallbots_chassis.sagas.plan import D, Failure, Plan
from mallbots_chassis.sagas.replies import (
    Refused,
    Succeeded,
    SucceededWithData,
    context_of,
    on_topic,
)
from mallbots_chassis.sagas.saga import Move, Saga
from mallbots_chassis.sagas.settings import SagaSettings
from mallbots_chassis.sagas.tables import HAS_FACTS, PRUNED, history_table, saga_table
from mallbots_chassis.service import Service
from mallbots_chassis.storage.pruning import CUTOFF, Expiry
from mallbots_chassis.storage.rows import InsertOnly, Rows
from mallbots_chassis.storage.transaction import Transaction

S = TypeVar("S", bound=Saga, default=Saga)


class UnknownPlan(Unavailable):
    """The coordinator was not given the revision of the plan that a stored saga names."""


class Coordinator(Generic[S]):
    """A service's sagas. It adds their two tables to `metadata`.

    `plans` includes every earlier revision that a stored saga may name. To find sagas by columns
    of your own, pass those as `columns`, and as `state` a subclass of Saga with a field for each.
    """

    def __init__(
        self,
        metadata: sa.MetaData,
        plans: Iterable[Plan[Any]],
        *,
        reply_topic: str,
        state: type[S] = Saga,  # type: ignore[assignment]
        columns: Sequence[sa.Column[Any]] = (),
    ) -> None:
        self.plans: dict[tuple[str, int], Plan[Any]] = {}
        for plan in plans:
            if self.plans.setdefault((plan.name, plan.revision), plan) is not plan:
                raise ValueError(f"two plans are revision {plan.revision} of {plan.name}")
        self.reply_topic = reply_topic
        self.rows = Rows("saga", state, saga_table(metadata, columns), write_once=["facts"])
        self.history = history_table(metadata)
        self._state = state
        self._entries = InsertOnly(self.history)
        self._durations = metrics.durations(name for name, _ in self.plans)

    def subscribe(self, handlers: Handlers) -> None:
        """Add the handlers of replies, and the timer that resends and keeps the deadline."""

        def take_reply(
            reply: Succeeded | Refused,
            saga: Annotated[Saga, Lock(self.rows, by=lambda reply: reply.saga_id)],
            tx: Transaction,
            settings: SagaSettings,
        ) -> None:
            self._take(tx, _clock(tx, settings), saga, reply)

        keeps = any(step.keep for plan in self.plans.values() for step in plan.steps)
        for model in SucceededWithData if keeps else Succeeded, Refused:
            handlers.subscribe(self.reply_topic, on_topic(model, self.reply_topic), take_reply)
        handlers.timer(self.rows)(self.time_out)

    def install(self, service: Service, settings: SagaSettings) -> None:
        """Add the metrics, and the pruning of old sagas' data and history."""
        service.metrics.register(self._durations)
        service.gauges.append(metrics.unfinished)
        # A saga's own row stays for ever, so that an old message cannot start it again.
        sagas, history = self.rows.table, self.history
        ended = sa.exists().where(sagas.c.id == history.c.saga_id, sagas.c.finished_at < CUTOFF)
        old = (history.c.at < CUTOFF) & ended
        is_spent = sa.and_(HAS_FACTS, sagas.c.finished_at < CUTOFF)
        service.expiries += [
            Expiry(history, old, settings.history_retention),
            Expiry(sagas, is_spent, settings.history_retention, instead=self._drop_data),
        ]

    def plan_of(self, saga: Saga) -> Plan[Any]:
        if plan := self.plans.get((saga.name, saga.revision)):
            return plan
        raise UnknownPlan(f"This release lacks revision {saga.revision} of the saga {saga.name}.")

    def start(
        self, tx: Transaction, settings: SagaSettings, plan: Plan[D], data: D, **columns: Any
    ) -> S:
        """Start the plan for `data.id`, unless it has been started for that id before."""
        if self.plans.get((plan.name, plan.revision)) is not plan:
            raise ValueError(f"revision {plan.revision} of {plan.name} is not among the plans")
        if known := self.rows.lock_if_any(tx, plan.saga_id(data.id)):
            return known
        new = plan.new_saga(data, tx.now, tx.now + settings.saga_deadline)
        saga = self._state(**vars(new), **columns)
        return self._apply(tx, rules.start(plan, saga, _clock(tx, settings)))

    def time_out(self, saga: Saga, tx: Transaction, settings: SagaSettings) -> None:
        plan, clock = self.plan_of(saga), _clock(tx, settings)
        if saga.attempts == 0:
            self._apply(tx, rules.retry(plan, saga, clock))
            return
        for move in saga.awaiting:
            self._note(tx, saga, "timed_out", move)
        self._apply(tx, rules.timed_out(plan, saga, clock))

    def retry(self, tx: Transaction, settings: SagaSettings, saga_id: str) -> S:
        """Send the unanswered commands again now."""
        saga = self.rows.lock(tx, saga_id)
        outcome = rules.retry(self.plan_of(saga), saga, _clock(tx, settings))
        self._note(tx, saga, "retried")
        return self._apply(tx, outcome)

    def put_off(self, tx: Transaction, saga_id: str, reason: str, pause: timedelta) -> None:
        """If the saga awaits its pivot's reply, let it rest, and then send the command again."""
        if saga := self.rows.lock_if_any(tx, saga_id):
            rested = rules.put_off(saga, self.plan_of(saga).pivot, reason, tx.now + pause)
            self.rows.save(tx, cast(S, rested))

    def abort(self, tx: Transaction, settings: SagaSettings, saga_id: str) -> S:
        """Undo what was done. Only before the pivot."""
        saga = self.rows.lock(tx, saga_id)
        aborted, commands = rules.abort(self.plan_of(saga), saga, _clock(tx, settings))
        if aborted == saga:
            return saga
        self._note(tx, saga, "aborted")
        return self._apply(tx, (aborted, commands))

    def _take(
        self, tx: Transaction, clock: rules.Clock, saga: Saga, reply: Succeeded | Refused
    ) -> None:
        if saga.facts == PRUNED:
            return
        plan, move = self.plan_of(saga), reply.move_in(saga)
        if move is None:
            self._note(tx, saga, "ignored", detail="a reply to another revision of the plan")
            return
        if isinstance(reply, Succeeded):
            kind, detail = "succeeded", None
            data = reply.data if isinstance(reply, SucceededWithData) else {}
            outcome = rules.succeeded(plan, saga, move, data, clock)
        else:
            kind, detail = "refused", f"{reply.reason}: {reply.detail}"
            outcome = rules.refused(plan, saga, move, Failure(reply.reason, reply.detail), clock)
        if move in saga.awaiting:
            self._note(tx, saga, kind, move, detail)
            self._apply(tx, outcome)
        else:
            self._note(tx, saga, "ignored", move, f"a late or repeated reply: {detail or kind}")

    def _apply(self, tx: Transaction, outcome: rules.Outcome) -> S:
        changed, commands = outcome
        saga = self.rows.save(tx, cast(S, changed))
        if saga.finished_at is not None:
            seconds = (saga.finished_at - saga.started_at).total_seconds()
            series = self._durations.labels(saga.name, saga.status)
            tx.after_commit(partial(series.observe, seconds))
        for move, command in commands.items():
            tx.send(command, saga.key, reply_to=self.reply_topic, context=context_of(saga, move))
            self._note(tx, saga, "sent", move)
        return saga

    def _drop_data(self, tx: Transaction, ids: Sequence[str]) -> None:
        sagas = self.rows.table
        tx.execute(sagas.update().where(sagas.c.id.in_(ids)).values(facts=PRUNED, results={}))

    def _note(
        self,
        tx: Transaction,
        saga: Saga,
        kind: str,
        move: Move | None = None,
        detail: str | None = None,
    ) -> None:
        command = self.plan_of(saga).command_type(saga, move).__name__ if move else None
        self._entries.add(tx, saga_id=saga.id, at=tx.now, kind=kind, command=command, detail=detail)


def _clock(tx: Transaction, settings: SagaSettings) -> rules.Clock:
    return rules.Clock(tx.now, settings.step_timeout)
