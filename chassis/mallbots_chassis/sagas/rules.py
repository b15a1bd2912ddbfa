"""A saga as pure functions: from its state and what happened, to its next state and commands."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from mallbots_chassis.messages import Command
from mallbots_chassis.refusal import Refusal
from mallbots_chassis.sagas.plan import Failure, Plan
from mallbots_chassis.sagas.saga import Direction, Move, Saga, Status

# The wait for a reply doubles with each attempt, up to this many times the first.
_LONGEST_WAIT = 8


class PastThePivot(Refusal):
    """The saga can only go forward now."""

    code = "past_the_pivot"


class Finished(Refusal):
    """The saga has nothing left to send."""

    code = "saga_finished"


@dataclass(frozen=True)
class Clock:
    now: datetime
    step_timeout: timedelta


# The saga as it then is, and the commands to send.
Outcome = tuple[Saga, dict[Move, Command]]


def start(plan: Plan[Any], saga: Saga, clock: Clock) -> Outcome:
    return _go_forward(plan, saga, 0, clock)


def succeeded(
    plan: Plan[Any], saga: Saga, move: Move, data: Mapping[str, Any], clock: Clock
) -> Outcome:
    if move not in saga.awaiting:
        return saga, {}
    if move.direction is Direction.UNDO:
        return _undone(plan, saga, move.step, clock)
    if plan.steps[move.step].keep:
        saga = replace(saga, results={**saga.results, move.step: data})
        # Data that cannot be read must fail this reply. Stored, it would fail every later command.
        plan.data_of(saga)
    if others := [other.step for other in saga.awaiting if other != move]:
        return replace(saga, step=others[0], siblings=tuple(others[1:])), {}
    return _go_forward(plan, saga, plan.stage_of(move.step).stop, clock)


def refused(plan: Plan[Any], saga: Saga, move: Move, failure: Failure, clock: Clock) -> Outcome:
    if move not in saga.awaiting:
        return saga, {}
    name = plan.command_type(saga, move).__name__
    saga = replace(saga, last_error=f"{name} was refused: {failure.detail}")
    if move.direction is Direction.UNDO or move.step > plan.pivot:
        # There is no way round this command, so the timer keeps sending it.
        return replace(saga, stuck=True), {}
    # A sibling that has not answered may yet succeed, so only the refused step needs no undoing.
    return _compensate(plan, saga, failure, clock, not_done=[move.step])


def timed_out(plan: Plan[Any], saga: Saga, clock: Clock) -> Outcome:
    silent = ", ".join(plan.command_type(saga, move).__name__ for move in saga.awaiting)
    saga = replace(saga, last_error=f"No reply to {silent}.", stuck=True)
    if _can_turn_back(plan, saga) and clock.now >= saga.deadline:
        return _give_up(plan, saga, plan.timed_out, clock)
    if saga.owed and min(saga.owed) < saga.step:
        # An undo that gets no reply is sent again, and meanwhile the saga goes on to the next.
        unanswered = plan.build(saga, saga.awaiting)
        saga, commands = _go_back(plan, saga, clock)
        return saga, unanswered | commands
    return retry(plan, saga, clock)


def retry(plan: Plan[Any], saga: Saga, clock: Clock) -> Outcome:
    if not saga.awaiting:
        raise Finished(f"The saga is {saga.status}.")
    return _wait(plan, saga, saga.attempts + 1, clock), plan.build(saga, saga.awaiting)


def put_off(saga: Saga, step: int, reason: str, until: datetime) -> Saga:
    """The step's service has said that its reply will take long, so none is overdue till then."""
    if saga.awaiting != [Move(step, Direction.DO)]:
        return saga
    return replace(saga, attempts=0, stuck=False, last_error=reason, due_at=until)


def abort(plan: Plan[Any], saga: Saga, clock: Clock) -> Outcome:
    if saga.status in (Status.COMPENSATING, Status.COMPENSATED):
        return saga, {}
    if not _can_turn_back(plan, saga):
        raise PastThePivot(f"{plan.name} is past its pivot.")
    return _give_up(plan, saga, plan.aborted, clock)


def _can_turn_back(plan: Plan[Any], saga: Saga) -> bool:
    return saga.status is Status.RUNNING and saga.step < plan.pivot


def _give_up(plan: Plan[Any], saga: Saga, failure: Failure, clock: Clock) -> Outcome:
    # A step may have succeeded with only its reply lost, so the unanswered ones are undone too.
    return _compensate(plan, saga, failure, clock, not_done=[])


def _compensate(
    plan: Plan[Any], saga: Saga, failure: Failure, clock: Clock, *, not_done: list[int]
) -> Outcome:
    end = plan.stage_of(max([saga.step, *saga.owed])).stop
    saga = replace(saga, reason=failure.reason, reason_detail=failure.detail)
    undos = [Move(step, Direction.UNDO) for step in reversed(range(end)) if step not in not_done]
    owed = tuple(move.step for move in plan.build(saga, undos))
    saga = replace(saga, status=Status.COMPENSATING, step=end, siblings=(), owed=owed)
    return _go_back(plan, saga, clock)


def _undone(plan: Plan[Any], saga: Saga, step: int, clock: Clock) -> Outcome:
    stage = plan.stage_of(saga.step)
    saga = replace(saga, owed=tuple(other for other in saga.owed if other != step))
    if not any(other in stage for other in saga.owed):
        return _go_back(plan, saga, clock)
    overdue = step in stage or saga.attempts > 1 or max(saga.owed) not in stage
    return replace(saga, stuck=saga.stuck and overdue), {}


def _go_forward(plan: Plan[Any], saga: Saga, first: int, clock: Clock) -> Outcome:
    for stage in plan.stages:
        if stage.start < first:
            continue
        if commands := plan.build(saga, [Move(step, Direction.DO) for step in stage]):
            step, *siblings = (move.step for move in commands)
            ahead = tuple(other for other in saga.owed if other >= stage.stop)
            saga = replace(saga, step=step, siblings=tuple(siblings), owed=ahead, stuck=False)
            return _wait(plan, saga, 1, clock), commands
    return _finish(saga, Status.COMPLETED, clock), {}


def _go_back(plan: Plan[Any], saga: Saga, clock: Clock) -> Outcome:
    if not saga.owed:
        return _finish(saga, Status.COMPENSATED, clock), {}
    unsent = [step for step in saga.owed if step < saga.step]
    if not unsent:
        return saga, {}
    steps = [step for step in unsent if step in plan.stage_of(unsent[0])]
    saga = replace(saga, step=min(steps), stuck=bool(saga.awaiting))
    commands = plan.build(saga, [Move(step, Direction.UNDO) for step in steps])
    return _wait(plan, saga, 1, clock), commands


def _wait(plan: Plan[Any], saga: Saga, attempts: int, clock: Clock) -> Saga:
    due_at = clock.now + clock.step_timeout * min(2 ** (attempts - 1), _LONGEST_WAIT)
    if _can_turn_back(plan, saga):
        due_at = min(due_at, saga.deadline)
    return replace(saga, attempts=attempts, due_at=due_at)


def _finish(saga: Saga, status: Status, clock: Clock) -> Saga:
    return replace(saga, status=status, stuck=False, due_at=None, finished_at=clock.now)
