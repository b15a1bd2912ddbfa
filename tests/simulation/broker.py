"""In place of Debezium and Kafka. It delivers at least once, and promises no order at all."""

import json
from collections import defaultdict
from functools import partial

from mallbots_chassis.messages import Envelope
from tests.simulation.scheduler import MINUTE
from tests.simulation.seams import lasting_part
from tests.simulation.story import require

_HEADERS = {
    "ce_id": "id",
    "ce_type": "type",
    "ce_subject": "key",
    "ce_time": "time",
    "ce_correlationid": "correlation_id",
    "ce_replyto": "reply_to",
    "ce_replycontext": "reply_context",
}


class Broker:
    def __init__(self, world):
        self._world = world
        self._readers = defaultdict(list)
        for host in world.hosts.values():
            for topic in host.service.inbox.handlers.topics:
                self._readers[topic].append(host)
        self._types = {}
        self._commands = {}
        self._answered = set()
        # By service and message id: what the message is about, such as ("order", its id).
        self._unread = defaultdict(dict)

    def unread_by(self, name):
        """What the messages are about that this service has yet to handle for the first time."""
        return set(self._unread[name].values())

    def note_read(self, name, envelopes):
        for envelope in envelopes:
            self._unread[name].pop(envelope.headers["ce_id"], None)

    def publish(self, row):
        world, chance = self._world, self._world.chance
        world.story.note(f"{row['id']} {row['payload']}")
        kind = row["type"].removeprefix("mallbots.").removesuffix(".v1")
        if row["id"] not in self._types:
            self._types[row["id"]] = kind
            data = json.loads(row["payload"])
            if row["reply_to"]:
                self._commands[row["id"]] = data
            for host in self._readers[row["topic"]]:
                self._unread[host.name][row["id"]] = kind.partition(".")[0], row["key"]
            world.observe(kind, data)
            # A reply that waited for the processor was caused by no message.
            if kind.startswith("reply.") and row["causation_id"]:
                self._note_answer_to(row["causation_id"], kind)
        headers = {header: row[column] for header, column in _HEADERS.items() if row[column]}
        envelope = Envelope(row["topic"], headers, row["payload"].encode())
        if kind.startswith("reply."):
            kind = f"the reply to {self._types.get(row['causation_id'], 'a transfer')}"
        for host in self._readers[row["topic"]]:
            name = chance.numbered(f"{host.name} gets {kind} of {lasting_part(row['key'])}")
            what = f"{kind} of {row['key']}, to {host.name}"
            late = partial(chance.between, 1, 40 * MINUTE)
            is_late = world.fault("late message", name, what) or (
                self._is_slow(kind) and world.fault("late message of a slow type", name, what)
            )
            delays = [late(name) if is_late else chance.between(0.005, 0.2, name)]
            if world.fault("repeated message", name, what):
                delays.append(late(f"again/{name}"))
            for delay in delays:
                world.scheduler.after(delay, partial(host.deliver, name, envelope))

    def _note_answer_to(self, command, reply):
        """The handlers would bear a repeat, so only this shows that the inbox has dropped it."""
        require(command not in self._answered, "a message is handled once", self._types[command])
        self._answered.add(command)
        if reply == "reply.succeeded" and command in self._commands:
            self._world.model.see_success(self._types[command], self._commands[command])

    def _is_slow(self, kind):
        """About a third of the types are, and other ones in each seed."""
        return self._world.chance.bytes(f"slow/{kind}", 1)[0] % 3 == 0
