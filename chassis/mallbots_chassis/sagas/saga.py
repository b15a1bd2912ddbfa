"""Where one saga stands."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any


class Status(StrEnum):
    RUNNING = "running"
    COMPENSATING = "compensating"
    COMPLETED = "completed"
    COMPENSATED = "compensated"


class Direction(StrEnum):
    DO = "do"
    UNDO = "undo"


@dataclass(frozen=True)
class Move:
    """One command of a plan. A reply names the move that it answers."""

    step: int
    direction: Direction


@dataclass(frozen=True)
class Saga:
    """A service subclasses it to add columns of its own, to find its sagas by."""

    id: str
    name: str
    # The revision of its plan, which gives the step numbers below their meaning.
    revision: int
    # The plan's data as it was at the start. It can be large, so it is written only once.
    facts: Mapping[str, Any]
    started_at: datetime
    deadline: datetime
    # By step number: the data of each success reply that the plan keeps.
    results: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)
    status: Status = Status.RUNNING
    step: int = 0
    # While running: the unanswered steps that were sent together with `step`.
    siblings: tuple[int, ...] = ()
    # While compensating: the steps that are not yet known to be undone, last first.
    # While running: steps beyond `step` that were sent before a migration reordered the plan.
    owed: tuple[int, ...] = ()
    # How often the awaited commands have been sent. At 0, the timer sends them for the first time.
    attempts: int = 0
    stuck: bool = False
    reason: str | None = None
    reason_detail: str | None = None
    last_error: str | None = None
    due_at: datetime | None = None
    finished_at: datetime | None = None

    @property
    def key(self) -> str:
        """The id of what the saga is about."""
        return self.id.removeprefix(f"{self.name}-")

    @property
    def awaiting(self) -> list[Move]:
        """The commands that are sent and not answered."""
        if self.status is Status.RUNNING:
            return [Move(step, Direction.DO) for step in (self.step, *self.siblings)]
        return [Move(step, Direction.UNDO) for step in self.owed if step >= self.step]

    def step_named(self, number: int, revision: int | None) -> int | None:
        """The step that a reply means, if any. Those from before 0.3.0 name no revision."""
        return number if revision in (None, self.revision) else None
