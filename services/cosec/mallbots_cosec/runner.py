"""Runs a plan on a locked saga. Its state, its commands and its next timeout commit together."""

from functools import partial
from typing import Any

from mallbots_chassis.storage import bulk
from mallbots_chassis.storage.transaction import Transaction
from mallbots_cosec import metrics
from mallbots_cosec.domain import Clock, Direction, Move, Outcome, Plan, Saga
from mallbots_cosec.messages import REPLIES, Refused, Succeeded
from mallbots_cosec.sagas import plan_of
from mallbots_cosec.settings import CosecSettings
from mallbots_cosec.tables import SAGAS, history

_TO_HISTORY = bulk.inserts(history, ["saga_id", "at", "kind", "command", "detail"])


def saga_id(plan: Plan, order_id: str) -> str:
    """An order has each saga once, however often the event that starts it arrives."""
    return f"{plan.name}-{order_id}"


def addressee(reply: Succeeded | Refused) -> tuple[str, Move]:
    id_, step, direction = reply.context.split("/")
    return id_, Move(int(step), Direction(direction))


class Runner:
    def __init__(self, tx: Transaction, settings: CosecSettings) -> None:
        self._tx = tx
        self._clock = Clock(tx.now, settings.step_timeout)
        self._deadline = tx.now + settings.saga_deadline

    def start(self, plan: Plan, order_id: str, facts: dict[str, Any]) -> None:
        id_ = saga_id(plan, order_id)
        if SAGAS.lock_if_any(self._tx, id_) is None:
            saga = Saga(id_, plan.name, order_id, facts, self._clock.now, self._deadline)
            self._apply(plan.start(saga, self._clock))

    def take(self, reply: Succeeded | Refused) -> None:
        id_, move = addressee(reply)
        saga = SAGAS.lock(self._tx, id_)
        plan = plan_of(saga)
        if isinstance(reply, Succeeded):
            kind, detail = "succeeded", None
            outcome = plan.succeeded(saga, move, self._clock)
        else:
            kind, detail = "refused", f"{reply.reason}: {reply.detail}"
            outcome = plan.refused(saga, move, reply.reason, reply.detail, self._clock)
        if move not in saga.awaiting:
            kind, detail = "ignored", f"a late or repeated reply: {detail or kind}"
        self._note(saga, kind, move, detail)
        # A late reply must not count the saga's end again.
        if saga.finished_at is None:
            self._apply(outcome)

    def time_out(self, saga: Saga) -> None:
        for move in saga.awaiting:
            self._note(saga, "timed_out", move)
        self._apply(plan_of(saga).timed_out(saga, self._clock))

    def retry(self, saga: Saga) -> None:
        self._note(saga, "retried")
        self._apply(plan_of(saga).retry(saga, self._clock))

    def abort(self, saga: Saga) -> None:
        aborted, moves = plan_of(saga).abort(saga, self._clock)
        if aborted != saga:
            self._note(saga, "aborted")
            self._apply((aborted, moves))

    def _apply(self, outcome: Outcome) -> None:
        saga, moves = outcome
        SAGAS.save(self._tx, saga)
        if saga.finished_at is not None:
            self._tx.after_commit(partial(metrics.count_end, saga, saga.finished_at))
        for move in moves:
            command = plan_of(saga).command(move).model_validate({**vars(saga), **saga.facts})
            context = f"{saga.id}/{move.step}/{move.direction}"
            self._tx.send(command, saga.order_id, reply_to=REPLIES, context=context)
            self._note(saga, "sent", move)

    def _note(
        self, saga: Saga, kind: str, move: Move | None = None, detail: str | None = None
    ) -> None:
        command = plan_of(saga).command(move).__name__ if move else None
        entries = self._tx.unwritten[_TO_HISTORY]
        entries[len(entries)] = {
            "saga_id": saga.id,
            "at": self._tx.now,
            "kind": kind,
            "command": command,
            "detail": detail,
        }
