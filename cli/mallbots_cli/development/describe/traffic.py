"""What a service sends and reads, found from its `messages` module and its subscriptions."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from importlib import import_module
from inspect import getmembers, isclass

from mallbots_chassis.messages import Command, Event, Message, Refused, Succeeded
from mallbots_chassis.messaging import heartbeat
from mallbots_chassis.messaging.handlers import Subscription
from mallbots_chassis.service import Service
from mallbots_chassis.settings import Settings
from mallbots_cli import topology


@dataclass(frozen=True)
class Sent:
    """One concrete CloudEvents type on one topic."""

    model: type[Message]
    topic: str
    ce_type: str

    def reaches(self, subscription: Subscription) -> bool:
        return self.topic == subscription.topic and fnmatchcase(
            self.ce_type, subscription.model.type
        )


@dataclass(frozen=True)
class Traffic:
    service: str
    sends: list[Sent]
    reads: list[Subscription]

    @property
    def current_reads(self) -> list[Subscription]:
        """The subscriptions to each message's latest version. The others are for old records."""
        by_version = sorted(self.reads, key=lambda read: int(read.model.type.rpartition(".v")[2]))
        latest = {(read.topic, read.model.type.rpartition(".v")[0]): read for read in by_version}
        return list(latest.values())


def traffic_of(service: Service) -> Traffic:
    name = service.database.service
    reads = list(service.inbox.handlers.subscriptions.values())
    sends = [
        Sent(model, model.topic, type_)
        for model in _declared_by(name)
        if model not in {subscription.model for subscription in reads}
        for type_ in _types_of(model)
    ]
    if any(issubclass(subscription.model, Command) for subscription in reads):
        topics = sorted(filter(service.state.wiring[Settings].may_reply_to, topology.TOPICS))
        sends += [Sent(reply, t, reply.type) for t in topics for reply in (Succeeded, Refused)]
    sends.append(Sent(heartbeat.Heartbeat, heartbeat.topic_of(name), heartbeat.Heartbeat.type))
    return Traffic(name, sends, reads)


def _declared_by(service: str) -> list[type[Message]]:
    module = import_module(f"mallbots_{service}.messages")
    return [
        model
        for _, model in getmembers(module, isclass)
        if issubclass(model, Message)
        and model.__module__ == module.__name__
        and hasattr(model, "type")  # Without one, it only holds the fields that others share.
    ]


def _types_of(model: type[Message]) -> list[str]:
    if issubclass(model, Event):
        return [model.type.replace("*", name) for name in model.event_names]
    return [model.type]
