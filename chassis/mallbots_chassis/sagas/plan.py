"""How a saga is declared: its data, its steps, and the function that builds each command."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, Protocol, TypeVar, get_args, get_type_hints

from pydantic import TypeAdapter

from mallbots_chassis.messages import Command, must_be_addressed
from mallbots_chassis.sagas.saga import Direction, Move, Saga
from mallbots_chassis.wiring import must_be_plain


class Keyed(Protocol):
    @property
    def id(self) -> str: ...


D = TypeVar("D", bound=Keyed)


@dataclass(frozen=True)
class Failure:
    """Why a saga turned back: a refusal's code, `timed_out` or `aborted`."""

    reason: str
    detail: str


@dataclass(frozen=True)
class Step(Generic[D]):
    """`do` and `undo` each build a command, or return None if there is nothing to send.

    `keep` takes the data of the success reply into the saga's data. The annotation of its second
    parameter is the model that reads the reply.
    """

    do: Callable[[D], Command | None] | None = None
    undo: Callable[[D, Failure], Command | None] | None = None
    # Once the pivot's command is sent, only its refusal can turn the saga back.
    pivot: bool = False
    keep: Callable[[D, Any], D] | None = None

    def __post_init__(self) -> None:
        for function in self.do, self.undo, self.keep:
            if function is not None:
                must_be_plain(function)


class Together(Generic[D]):
    """Steps whose commands are sent at once. The saga goes on when all have succeeded."""

    def __init__(self, *steps: Step[D]) -> None:
        if any(step.pivot for step in steps):
            raise ValueError("a pivot must stand alone: a refused sibling could not undo it")
        self.steps = steps


class Plan(Generic[D]):
    """`data` is a frozen dataclass or a pydantic model, and its `id` is the saga's key.

    Steps are numbered from 0 as they are written. A stage is one step, or one `Together`.
    A `forward_only` plan follows something that cannot be undone, so nothing turns it back.
    """

    def __init__(
        self,
        name: str,
        data: type[D],
        *stages: Step[D] | Together[D],
        revision: int = 1,
        forward_only: bool = False,
        if_timed_out: str = "It did not finish in time.",
        if_aborted: str = "An operator stopped it.",
    ) -> None:
        if not name.isidentifier():
            raise ValueError(f"a plan's name is letters, digits and underscores, not {name!r}")
        self.name = name
        self.revision = revision
        self.timed_out = Failure("timed_out", if_timed_out)
        self.aborted = Failure("aborted", if_aborted)
        self.steps: list[Step[D]] = []
        self.stages: list[range] = []
        for stage in stages:
            first = len(self.steps)
            self.steps += stage.steps if isinstance(stage, Together) else [stage]
            self.stages.append(range(first, len(self.steps)))
        self._stage_of = [stage for stage in self.stages for _ in stage]
        self.pivot = _pivot_of(name, self.steps, forward_only)
        # The types of command that each move can send.
        self.commands = dict(_commands_of(self.steps))
        self._data = TypeAdapter(data)
        self._replies = {
            number: _reply_model(step.keep) for number, step in enumerate(self.steps) if step.keep
        }

    def saga_id(self, key: str) -> str:
        """A key has each saga once, however often the message that starts it arrives."""
        return f"{self.name}-{key}"

    def new_saga(self, data: D, now: datetime, deadline: datetime) -> Saga:
        facts = self._data.dump_python(data, mode="json", by_alias=True, exclude={"id"})
        return Saga(self.saga_id(data.id), self.name, self.revision, facts, now, deadline)

    def stage_of(self, step: int) -> range:
        """The numbers of the steps that are sent together with this one, and its own."""
        return self._stage_of[step]

    def data_of(self, saga: Saga, before_step: int | None = None) -> D:
        """The data that the saga started with, and what it has kept of its replies."""
        data = self._data.validate_python({**saga.facts, "id": saga.key})
        for number, result in sorted(saga.results.items()):
            keep = self.steps[number].keep
            if keep and (before_step is None or number < before_step):
                data = keep(data, self._replies[number].validate_python(result))
        return data

    def build(self, saga: Saga, moves: Iterable[Move]) -> dict[Move, Command]:
        """The commands of those moves that have one."""
        return {move: command for move in moves if (command := self._build(saga, move))}

    def command_type(self, saga: Saga, move: Move) -> type[Command]:
        types = self.commands.get(move, ())
        if len(types) == 1:
            return types[0]
        if types and (command := self._build(saga, move)):
            return type(command)
        raise LookupError(f"{self.name} has no command for {move}")

    def _build(self, saga: Saga, move: Move) -> Command | None:
        step = self.steps[move.step]
        if move.direction is Direction.UNDO:
            failure = Failure(saga.reason or "", saga.reason_detail or "")
            return step.undo(self.data_of(saga), failure) if step.undo else None
        # Without its siblings' replies, so that a command is the same each time that it is sent.
        first = self.stage_of(move.step).start
        return step.do(self.data_of(saga, before_step=first)) if step.do else None


def _pivot_of(name: str, steps: list[Step[D]], forward_only: bool) -> int:
    """Its number: -1 in a forward-only plan, and `len(steps)` in a plan that has none."""
    pivots = [-1] if forward_only else []
    pivots += [number for number, step in enumerate(steps) if step.pivot]
    pivot, *others = pivots or [len(steps)]
    if others:
        raise ValueError(f"{name} has more than one pivot")
    if any(step.undo for number, step in enumerate(steps) if number >= pivot):
        raise ValueError(f"{name} has an undo at or after its pivot, which would never be sent")
    return pivot


def _commands_of(steps: list[Step[D]]) -> Iterator[tuple[Move, tuple[type[Command], ...]]]:
    for number, step in enumerate(steps):
        for direction, builder in (Direction.DO, step.do), (Direction.UNDO, step.undo):
            if builder:
                yield Move(number, direction), _returned_by(builder)


def _returned_by(builder: Callable[..., object]) -> tuple[type[Command], ...]:
    returned = get_type_hints(builder).get("return")
    types: list[Any] = [t for t in get_args(returned) or [returned] if t is not type(None)]
    if not types or not all(isinstance(t, type) and Command in t.__mro__[1:] for t in types):
        raise TypeError(f"{builder.__name__} must be annotated with the commands that it returns")
    for command in types:
        must_be_addressed(command)
    return tuple(types)


def _reply_model(keep: Callable[..., object]) -> TypeAdapter[Any]:
    hints = [hint for name, hint in get_type_hints(keep).items() if name != "return"]
    if len(hints) != 2:
        raise TypeError(f"{keep.__name__} must take the saga's data and the reply's, annotated")
    return TypeAdapter(hints[1])
