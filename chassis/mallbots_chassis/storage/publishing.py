"""Saving an aggregate and publishing its new state, as one step.

A service saves a published aggregate only through its publisher, so no version goes unannounced.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from mallbots_chassis.messages import Event
from mallbots_chassis.storage.repository import Repository
from mallbots_chassis.storage.rows import Rows
from mallbots_chassis.storage.streams import Streams, Versioned
from mallbots_chassis.storage.transaction import Transaction

S = TypeVar("S", bound=Versioned)
E = TypeVar("E")


class Publisher(ABC, Generic[S]):
    repository: Repository[S]

    @abstractmethod
    def publish(self, tx: Transaction, state: S) -> None:
        """Publish a stored state as it stands. A restore and `mallbots republish` need that."""


class RowPublisher(Publisher[S]):
    """`event(state)` builds the message, and `name(state)` picks one of its `event_names`."""

    repository: Rows[S]

    def __init__(
        self, rows: Rows[S], *, event: Callable[[S], Event], name: Callable[[S], str]
    ) -> None:
        self.repository = rows
        self._event = event
        self._name = name

    def save(self, tx: Transaction, state: S) -> S:
        """Save it, and publish it if it is new or its `version` has changed."""
        before = self.repository.before(tx, state.id)
        self.repository.save(tx, state)
        if before is None or before.version != state.version:
            self.publish_change(tx, before, state)
        return state

    def publish_change(self, tx: Transaction, before: S | None, state: S) -> None:
        """Override it where the event, or its name, depends on the earlier state."""
        self.publish(tx, state)

    def publish(self, tx: Transaction, state: S) -> None:
        tx.publish(self._event(state), self._name(state))


class StreamPublisher(Publisher[S], Generic[S, E]):
    """Publishes the state after each stored event, under that event's name.

    `name(state)` is the name under which a state is published when nothing has happened to it.
    `listing(tx, state)` writes each new state to a table that can be queried.
    """

    repository: Streams[S, E]

    def __init__(
        self,
        streams: Streams[S, E],
        *,
        event: Callable[[S], Event],
        name: Callable[[S], str],
        listing: Callable[[Transaction, S], None] | None = None,
    ) -> None:
        self.repository = streams
        self._event = event
        self._name = name
        self._listing = listing

    def start(self, tx: Transaction, first: object) -> S:
        state = self.repository.start(tx, first)
        self._announce(tx, state, first)
        return state

    def append(self, tx: Transaction, state: S, changes: Sequence[E]) -> S:
        for change in changes:
            state = self.repository.append(tx, state, [change])
            self._announce(tx, state, change)
        return state

    def publish(self, tx: Transaction, state: S) -> None:
        tx.publish(self._event(state), self._name(state))

    def _announce(self, tx: Transaction, state: S, change: object) -> None:
        if self._listing:
            self._listing(tx, state)
        tx.publish(self._event(state), self.repository.name_of(change))
