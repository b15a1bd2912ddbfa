"""A handler names the aggregates that it works on as parameters, and gets them locked.

Since they are declared, a whole batch's can be locked before it starts, in one query for each kind.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby
from types import NoneType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from mallbots_chassis.messages import Message
from mallbots_chassis.refusal import NotFound
from mallbots_chassis.storage.repository import Repository
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import Wiring, WiringError, checked_needs, name_of, supply


class LockAll:
    """For `Annotated[dict[str, State], LockAll(STATES, by=ids_in)]`: those that exist, by id.

    `by` takes the message. Like a handler it may also ask for the transaction or the settings,
    for instance to look at an aggregate whose repository is declared earlier.
    """

    def __init__(self, repository: Repository[Any], by: Callable[..., Any]) -> None:
        self.repository = repository
        self.by = by
        self._needs = checked_needs(by, "the message")

    def ids(self, message: Message, wiring: Wiring, tx: Transaction) -> list[str]:
        found = self._find(message, wiring, tx)
        if isinstance(found, str):
            raise WiringError(f"{name_of(self.by)} gives one id, so use Lock and not LockAll.")
        return list(found)

    def _find(self, message: Message, wiring: Wiring, tx: Transaction) -> Any:
        return self.by(message, **(supply(self._needs, wiring, tx) if self._needs else {}))


class Lock(LockAll):
    """For `Annotated[State, Lock(STATES, by=id_in)]`. With `State | None` it may be absent."""

    def ids(self, message: Message, wiring: Wiring, tx: Transaction) -> list[str]:
        id_ = self._find(message, wiring, tx)
        return [] if id_ is None else [id_]


@dataclass(frozen=True)
class LockedParameter:
    name: str
    lock: LockAll
    may_be_absent: bool

    def argument(self, message: Message, wiring: Wiring, tx: Transaction) -> object:
        repository, ids = self.lock.repository, self.lock.ids(message, wiring, tx)
        states = repository.lock_all(tx, ids)
        if not isinstance(self.lock, Lock):
            return states
        if not states and not self.may_be_absent:
            raise NotFound(repository.noun, "".join(ids))
        return next(iter(states.values()), None)


def locked_parameters(function: Callable[..., Any]) -> tuple[LockedParameter, ...]:
    """In the order in which they are to be locked."""
    found = [
        LockedParameter(name, lock, NoneType in get_args(hint.__origin__))
        for name, hint in get_type_hints(function, include_extras=True).items()
        if get_origin(hint) is Annotated
        for lock in hint.__metadata__
        if isinstance(lock, LockAll)
    ]
    return tuple(sorted(found, key=lambda parameter: parameter.lock.repository.lock_order))


def lock_together(
    wanted: Iterable[tuple[LockAll, Message]], wiring: Wiring, tx: Transaction
) -> None:
    in_order = sorted(wanted, key=lambda each: each[0].repository.lock_order)
    for repository, group in groupby(in_order, key=lambda each: each[0].repository):
        ids = [id_ for lock, message in group for id_ in lock.ids(message, wiring, tx)]
        repository.lock_all(tx, ids)
