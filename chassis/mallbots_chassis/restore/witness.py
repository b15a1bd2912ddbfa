"""Compares a database with Kafka, which remembers what the service has sent and handled.

Only the records since the database's newest pulse are read. None of those can have been pruned
from the outbox, and a database that went back has forgotten some of them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

import sqlalchemy as sa

from mallbots_chassis.messages import Envelope
from mallbots_chassis.messaging import heartbeat
from mallbots_chassis.messaging.inbox import Inbox
from mallbots_chassis.restore.memory import Memory, memory_of
from mallbots_chassis.restore.records import Reader, Records, time_of
from mallbots_chassis.settings import Settings
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.repository import ANY_OF_IDS
from mallbots_chassis.storage.tables import inbox, outbox
from mallbots_chassis.storage.transaction import Transaction

# Kafka dates a record by Debezium's clock, which may differ from the service's.
_CLOCKS_DIFFER_BY = timedelta(seconds=2)
_A_MOMENT = timedelta(minutes=1)
_OF_KEYS = sa.select(outbox.c.id, outbox.c.key, outbox.c.time, outbox.c.type).where(
    outbox.c.key == ANY_OF_IDS, outbox.c.time >= sa.bindparam("since")
)
_NO_RECORDS = "Its database may have been restored, and Kafka lacks the records that would tell."


@dataclass(frozen=True)
class Verdict:
    # Why the service must go on hold, if it must.
    cause: str | None = None
    # Events that it has not handled, and that can simply be handled now.
    # After an upgrade, the earlier release may have passed them over.
    unhandled: Sequence[Envelope] = ()


class Witness:
    def __init__(
        self, database: Database, inbox: Inbox, records: Records, settings: Settings
    ) -> None:
        self.records = records
        self._database = database
        self._inbox = inbox
        self._inbox_retention = settings.inbox_retention
        self._outbox_retention = settings.outbox_retention
        self._pulses = heartbeat.topic_of(database.service)
        self.events = f"mallbots.{database.service}.events"
        self.subscribed = [topic for topic in inbox.handlers.topics if topic != self._pulses]

    def ask(self) -> Verdict:
        """Raises Unavailable if Kafka does not answer."""
        memory = self._database.run(memory_of)
        since = memory.sent_at if memory else None
        with self.records.reading() as kafka:
            for batch in _read(kafka, [self._pulses, *kafka.existing([self.events])], since):
                if lost := self._database.run(partial(_never_sent, batch=batch)):
                    return Verdict(f"Its database has forgotten {_a_record(lost[0], 'sent')}.")
            if memory and memory.may_be_a_copy and not self.reaches_back(kafka, memory):
                return Verdict(_NO_RECORDS)
            return self._ask_about_the_inbox(kafka, memory)

    def reaches_back(self, kafka: Reader, memory: Memory) -> bool:
        """Whether Kafka still has the time at which the database's memory ends."""
        return kafka.has_a_record_before(self._pulses, memory.received_at + _CLOCKS_DIFFER_BY)

    def is_younger_than_the_inbox(self) -> bool:
        """Whether Kafka has lost a time that it would usually keep, as it has after a wipe."""
        lately = self._database.clock() - self._outbox_retention / 2
        first = sa.select(sa.func.min(inbox.c.received_at)).where(inbox.c.received_at > lately)
        heard_at = self._database.run(lambda tx: tx.execute(first).scalar())
        if heard_at is None:
            return False
        with self.records.reading() as kafka:
            return not kafka.has_a_record_before(self._pulses, heard_at + _A_MOMENT)

    def _ask_about_the_inbox(self, kafka: Reader, memory: Memory | None) -> Verdict:
        """The group commits an offset only after the database has committed the record's effect."""
        topics = kafka.existing(self.subscribed)
        unpruned = self._database.clock() - self._inbox_retention
        is_committed, unhandled = kafka.committed(topics), []
        for batch in _read(kafka, topics, max(memory.sent_at if memory else unpruned, unpruned)):
            for lost in self._inbox.never_seen(list(filter(is_committed, batch))):
                if not (memory and _may_have_been_passed_over(lost, memory)):
                    return Verdict(f"Its database has forgotten {_a_record(lost, 'handled')}.")
                unhandled.append(lost)
        return Verdict(unhandled=sorted(unhandled, key=time_of))


def _may_have_been_passed_over(lost: Envelope, memory: Memory) -> bool:
    """By an earlier release with no handler for it. Its pulse is old if its connector was down."""
    is_recent = time_of(lost) < memory.sent_at + _A_MOMENT
    return lost.topic.endswith(".events") and (is_recent or memory.is_upgraded)


def _read(kafka: Reader, topics: list[str], since: datetime | None) -> Iterator[list[Envelope]]:
    for batch in kafka.read(topics, since and since - _CLOCKS_DIFFER_BY):
        yield [each for each in batch if since is None or time_of(each) >= since]


def _never_sent(tx: Transaction, batch: list[Envelope]) -> list[Envelope]:
    ours = [each for each in batch if each.headers.get("ce_source") == f"/mallbots/{tx.service}"]
    if not ours:
        return []
    asking = {"ids": list({each.key for each in ours}), "since": min(map(time_of, ours))}
    rows = tx.execute(_OF_KEYS, asking).all()
    known = {row.id for row in rows}
    # An erasure deletes a key's earlier events, and leaves a later one in their place.
    replaced = {row.key for row in rows if row.type != heartbeat.Heartbeat.type}
    newest = {row.key: row.time for row in sorted(rows, key=lambda row: row.time)}
    return [
        each
        for each in ours
        if each.id not in known and not (each.key in replaced and newest[each.key] > time_of(each))
    ]


def _a_record(envelope: Envelope, verb: str) -> str:
    return f"a {envelope.type} of {time_of(envelope):%F %T} UTC, which it had {verb}"
