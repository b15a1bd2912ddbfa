"""What a service does when a message arrives or a timer is due.

A handler's first annotation is its subscription, so there is no second list to drift from it.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import ValidationError

from mallbots_chassis.messages import Command, Envelope, Message, must_be_addressed
from mallbots_chassis.messaging.locking import LockedParameter, locked_parameters
from mallbots_chassis.messaging.replying import must_not_be_dropped
from mallbots_chassis.storage.repository import Repository
from mallbots_chassis.storage.rows import Copies
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import WiringError, checked_needs, must_be_plain, name_of

F = TypeVar("F", bound=Callable[..., object])
Prefetch = Callable[[Sequence[Any], Transaction], object]


class Unreadable(Exception):
    """No later try can help, so the record goes straight to the dead letters."""


@dataclass(frozen=True)
class Subscription:
    topic: str
    model: type[Message]
    function: Callable[..., object]
    needs: dict[str, type]
    locked: tuple[LockedParameter, ...] = ()


@dataclass(frozen=True)
class Delivery:
    envelope: Envelope
    message: Message
    subscription: Subscription


@dataclass(frozen=True)
class Timer:
    repository: Repository[Any]
    function: Callable[..., object]
    needs: dict[str, type]


class Handlers:
    def __init__(self) -> None:
        self.subscriptions: dict[tuple[str, str], Subscription] = {}
        self.timers: list[Timer] = []
        self.prefetches: list[Prefetch] = []

    def on(self, function: F) -> F:
        """Subscribe to the message, or union of messages, of the first parameter.

        For a command, returning is the `succeeded` reply, which carries any model that is
        returned. A Refusal is `refused`: raised, it undoes the handler's writes; returned, it
        keeps them. Returning `Later()` sends no reply yet.
        """
        hints = get_type_hints(function)
        models = _classes_in(hints.get(next(iter(inspect.signature(function).parameters), "")))
        if not models or not all(issubclass(model, Message) for model in models):
            raise WiringError(
                f"{name_of(function)} subscribes to nothing. Annotate its first parameter with "
                "the Command or Event that it handles."
            )
        is_answered = any(issubclass(model, Command) for model in models)
        must_be_plain(function)
        for returned in _classes_in(hints.get("return")):
            if returned not in (Any, object):
                must_not_be_dropped(function, returned, is_answered=is_answered)
        for model in models:
            self.subscribe(getattr(model, "topic", ""), model, function)
        return function

    def keep(self, copies: Copies[Any]) -> None:
        """Subscribe to the Event that is the state of `copies`, and keep each one there."""

        def keep_copy(event: Message, tx: Transaction) -> None:
            copies.keep(tx, event)

        self.subscribe(getattr(copies.state, "topic", ""), copies.state, keep_copy)

    def subscribe(self, topic: str, model: type[Message], function: Callable[..., object]) -> None:
        must_be_addressed(model, topic)
        if first := self.subscriptions.get((topic, model.type)):
            raise WiringError(
                f"{model.type} has two handlers, {name_of(first.function)} and "
                f"{name_of(function)}. Keep one, and have it call the other's code."
            )
        locked = locked_parameters(function)
        needed = checked_needs(function, "the message", locked=[each.name for each in locked])
        self.subscriptions[topic, model.type] = Subscription(topic, model, function, needed, locked)

    def timer(self, repository: Repository[Any]) -> Callable[[F], F]:
        """Call the function with each aggregate whose `due_at` has passed, locked.

        It must save the aggregate with a later `due_at`, or with none.
        """

        def register(function: F) -> F:
            if not repository.has_timer:
                raise WiringError(
                    f"{name_of(function)} would never be due. Give a {repository.noun} the field "
                    f'`due_at`, and its table the columns `*timer("{repository.table.name}")`.'
                )
            needed = checked_needs(function, f"the {repository.noun}")
            self.timers.append(Timer(repository, function, needed))
            return function

        return register

    def prefetch(self, function: Prefetch) -> Prefetch:
        """Call the function with each batch, before its handlers. `Lock` covers the usual need."""
        must_be_plain(function)
        self.prefetches.append(function)
        return function

    @staticmethod
    def of(*parts: "Handlers") -> "Handlers":
        """All of these as one, for a service that keeps its handlers in several files."""
        whole = Handlers()
        for part in parts:
            for each in part.subscriptions.values():
                whole.subscribe(each.topic, each.model, each.function)
            whole.timers += part.timers
            whole.prefetches += part.prefetches
        return whole

    @property
    def topics(self) -> list[str]:
        return sorted({topic for topic, _ in self.subscriptions})

    def takes(self, envelope: Envelope) -> bool:
        """Whether a handler would get it, if its payload can be read."""
        try:
            return _has_a_name(envelope) and self._subscription_for(envelope) is not None
        except Unreadable:
            return False

    def read(self, envelope: Envelope, fetch: Callable[[str], bytes]) -> Delivery | None:
        """The message and its handler, or None for an event of no interest.

        `fetch` gets a payload that the claim check has.
        """
        if not _has_a_name(envelope):
            raise Unreadable("the record lacks a usable ce_id or ce_type header")
        subscription = self._subscription_for(envelope)
        if subscription is None:
            return None
        place = envelope.headers.get("ce_dataref")
        payload = fetch(place) if place else envelope.value
        try:
            message = subscription.model.model_validate_json(payload)
        except ValidationError as error:
            faults = [
                f"{'.'.join(map(str, e['loc'])) or 'data'}: {e['msg']}" for e in error.errors()
            ]
            raise Unreadable("; ".join(faults[:5])) from None
        return Delivery(envelope, message, subscription)

    def _subscription_for(self, envelope: Envelope) -> Subscription | None:
        name, _, version = envelope.type.rpartition(".")
        names = (name, name.rpartition(".")[0] + ".*")
        for candidate in names:
            if found := self.subscriptions.get((envelope.topic, f"{candidate}.{version}")):
                return found
        if any(known.rpartition(".")[0] in names for _, known in self.subscriptions):
            raise Unreadable(f"unknown version: {envelope.type}")
        if not envelope.topic.endswith(".events"):
            raise Unreadable(f"unknown type: {envelope.type}")
        return None


def _classes_in(annotation: Any) -> list[type[Any]]:
    """The members of a union, or the one class. `list[int]` counts as `list`."""
    is_union = get_origin(annotation) in (Union, UnionType)
    members = get_args(annotation) if is_union else [annotation]
    return [cls for each in members if isinstance(cls := get_origin(each) or each, type)]


def _has_a_name(envelope: Envelope) -> bool:
    return 0 < len(envelope.id) <= 200 and envelope.id.isprintable() and bool(envelope.type)
