"""A saga as a pure function: from its state and what happened, to its next state and commands."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from mallbots_chassis.messages import Command
from mallbots_chassis.refusal import Refusal

# The wait for a reply doubles with each attempt, up to this many times the first.
_LONGEST_WAIT = 8


class PastThePivot(Refusal):
    """The saga can only go forward now."""

    code = "past_the_pivot"


class Finished(Refusal):
    """The saga has nothing left to send."""

    code = "saga_finished"


class Status(StrEnum):
    RUNNING = "running"
    COMPENSATING = "compensating"
    COMPLETED = "completed"
    COMPENSATED = "compensated"


class Direction(StrEnum):
    DO = "do"
    UNDO = "undo"


@dataclass(frozen=True)
class Step:
    do: type[Command] | None = None
    undo: type[Command] | None = None
    # Once the pivot's command is sent, only its refusal can turn the saga back.
    pivot: bool = False


@dataclass(frozen=True)
class Move:
    """One command of a plan. A reply names the move that it answers."""

    step: int
    direction: Direction


@dataclass(frozen=True)
class Saga:
    id: str
    name: str
    order_id: str
    # What the commands are made from: each takes the fields that it declares.
    facts: Mapping[str, Any]
    started_at: datetime
    deadline: datetime
    # Of its plan. It keeps the one that it started with, since steps are known by their numbers.
    revision: int = 1
    status: Status = Status.RUNNING
    step: int = 0
    # While compensating: the steps that are not yet known to be undone, last first.
    owed: tuple[int, ...] = ()
    attempts: int = 0
    stuck: bool = False
    reason: str | None = None
    reason_detail: str | None = None
    last_error: str | None = None
    due_at: datetime | None = None
    finished_at: datetime | None = None

    @property
    def awaiting(self) -> list[Move]:
        """The commands that are sent and not answered."""
        if self.status is Status.RUNNING:
            return [Move(self.step, Direction.DO)]
        return [Move(step, Direction.UNDO) for step in self.owed if step >= self.step]


@dataclass(frozen=True)
class Clock:
    now: datetime
    step_timeout: timedelta


Outcome = tuple[Saga, list[Move]]


class Plan:
    def __init__(self, name: str, *steps: Step, revision: int = 1) -> None:
        self.name = name
        self.revision = revision
        self.steps = steps
        self.pivot = next(number for number, step in enumerate(steps) if step.pivot)

    def command(self, move: Move) -> type[Command]:
        step = self.steps[move.step]
        command = step.do if move.direction is Direction.DO else step.undo
        if command is None:
            raise LookupError(f"{self.name} has no command for {move}")
        return command

    def start(self, saga: Saga, clock: Clock) -> Outcome:
        return self._go_forward(replace(saga, revision=self.revision), 0, clock)

    def succeeded(self, saga: Saga, move: Move, clock: Clock) -> Outcome:
        if move not in saga.awaiting:
            return saga, []
        if move.direction is Direction.DO:
            return self._go_forward(saga, move.step + 1, clock)
        saga = replace(saga, owed=tuple(step for step in saga.owed if step != move.step))
        if move.step == saga.step or not saga.owed:
            return self._go_back(saga, clock)
        return replace(saga, stuck=saga.stuck and (len(saga.awaiting) > 1 or saga.attempts > 1)), []

    def refused(self, saga: Saga, move: Move, reason: str, detail: str, clock: Clock) -> Outcome:
        if move not in saga.awaiting:
            return saga, []
        saga = replace(saga, last_error=f"{self.command(move).__name__} was refused: {detail}")
        if move.direction is Direction.UNDO or move.step > self.pivot:
            # This must not happen, and there is no way round it, so it stays owed.
            return replace(saga, stuck=True), []
        return self._compensate(saga, move.step - 1, reason, detail, clock)

    def timed_out(self, saga: Saga, clock: Clock) -> Outcome:
        silent = ", ".join(self.command(move).__name__ for move in saga.awaiting)
        saga = replace(saga, last_error=f"No reply to {silent}.", stuck=True)
        if self._can_turn_back(saga) and clock.now >= saga.deadline:
            return self._give_up(saga, "timed_out", "The order was not approved in time.", clock)
        if saga.owed and min(saga.owed) < saga.step:
            # A silent compensation stays owed, but does not hold up the next.
            unanswered = saga.awaiting
            saga, moves = self._go_back(saga, clock)
            return saga, unanswered + moves
        return self.retry(saga, clock)

    def retry(self, saga: Saga, clock: Clock) -> Outcome:
        if not saga.awaiting:
            raise Finished(f"The saga is {saga.status}.")
        return self._wait(saga, saga.attempts + 1, clock), saga.awaiting

    def abort(self, saga: Saga, clock: Clock) -> Outcome:
        if saga.status in (Status.COMPENSATING, Status.COMPENSATED):
            return saga, []
        if not self._can_turn_back(saga):
            raise PastThePivot(f"{self.name} is past its pivot.")
        return self._give_up(saga, "aborted", "An operator stopped the order.", clock)

    def _can_turn_back(self, saga: Saga) -> bool:
        return saga.status is Status.RUNNING and saga.step < self.pivot

    def _give_up(self, saga: Saga, reason: str, detail: str, clock: Clock) -> Outcome:
        # Silence may hide a success, so the unanswered step is undone too.
        return self._compensate(saga, saga.step, reason, detail, clock)

    def _compensate(self, saga: Saga, last: int, reason: str, detail: str, clock: Clock) -> Outcome:
        owed = tuple(step for step in range(last, -1, -1) if self.steps[step].undo)
        saga = replace(saga, status=Status.COMPENSATING, step=last + 1, owed=owed)
        return self._go_back(replace(saga, reason=reason, reason_detail=detail), clock)

    def _go_forward(self, saga: Saga, first: int, clock: Clock) -> Outcome:
        for step in range(first, len(self.steps)):
            if self.steps[step].do:
                saga = replace(saga, step=step, stuck=False)
                return self._wait(saga, 1, clock), [Move(step, Direction.DO)]
        return _finish(saga, Status.COMPLETED, clock), []

    def _go_back(self, saga: Saga, clock: Clock) -> Outcome:
        if not saga.owed:
            return _finish(saga, Status.COMPENSATED, clock), []
        for step in saga.owed:
            if step < saga.step:
                saga = replace(saga, step=step, stuck=bool(saga.awaiting))
                return self._wait(saga, 1, clock), [Move(step, Direction.UNDO)]
        return saga, []

    def _wait(self, saga: Saga, attempts: int, clock: Clock) -> Saga:
        due_at = clock.now + clock.step_timeout * min(2 ** (attempts - 1), _LONGEST_WAIT)
        if self._can_turn_back(saga):
            due_at = min(due_at, saga.deadline)
        return replace(saga, attempts=attempts, due_at=due_at)


def _finish(saga: Saga, status: Status, clock: Clock) -> Saga:
    return replace(saga, status=status, stuck=False, due_at=None, finished_at=clock.now)
