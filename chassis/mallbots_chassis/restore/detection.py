"""Detects a restore, by comparing a database with what Kafka says the service sent and handled.

Only the records since the database's newest heartbeat are read. None of those can have been pruned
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
from mallbots_chassis.restore.history_end import HistoryEnd, end_of_history
from mallbots_chassis.restore.kafka_log import KafkaLog, LogReader, time_of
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
    # Events that an earlier release had no handler for. They can simply be handled now.
    unhandled: Sequence[Envelope] = ()


class RestoreDetector:
    def __init__(
        self, database: Database, inbox: Inbox, kafka_log: KafkaLog, settings: Settings
    ) -> None:
        self.kafka_log = kafka_log
        self._database = database
        self._inbox = inbox
        self._inbox_retention = settings.inbox_retention
        self._outbox_retention = settings.outbox_retention
        self._heartbeats = heartbeat.topic_of(database.service)
        self.events = f"mallbots.{database.service}.events"
        self.subscribed = [topic for topic in inbox.handlers.topics if topic != self._heartbeats]

    def compare(self) -> Verdict:
        """Raises Unavailable if Kafka does not answer."""
        end = self._database.run(end_of_history)
        since = end.sent_at if end else None
        with self.kafka_log.reading() as kafka:
            for batch in _read(kafka, [self._heartbeats, *kafka.existing([self.events])], since):
                if lost := self._database.run(partial(_never_sent, batch=batch)):
                    return Verdict(f"Its database has forgotten {_a_record(lost[0], 'sent')}.")
            if end and end.may_be_a_copy and not self.reaches_back(kafka, end):
                return Verdict(_NO_RECORDS)
            return self._compare_the_inbox(kafka, end)

    def reaches_back(self, kafka: LogReader, end: HistoryEnd) -> bool:
        """Whether Kafka still has the time at which the database's history ends."""
        return kafka.has_a_record_before(self._heartbeats, end.received_at + _CLOCKS_DIFFER_BY)

    def kafka_has_lost_records(self) -> bool:
        """Whether the inbox has a message from before Kafka's oldest record, as after a wipe."""
        lately = self._database.clock() - self._outbox_retention / 2
        first = sa.select(sa.func.min(inbox.c.received_at)).where(inbox.c.received_at > lately)
        heard_at = self._database.run(lambda tx: tx.execute(first).scalar())
        if heard_at is None:
            return False
        with self.kafka_log.reading() as kafka:
            return not kafka.has_a_record_before(self._heartbeats, heard_at + _A_MOMENT)

    def _compare_the_inbox(self, kafka: LogReader, end: HistoryEnd | None) -> Verdict:
        """The group commits an offset only after the database has committed the record's effect."""
        topics = kafka.existing(self.subscribed)
        unpruned = self._database.clock() - self._inbox_retention
        is_committed, unhandled = kafka.committed(topics), []
        for batch in _read(kafka, topics, max(end.sent_at if end else unpruned, unpruned)):
            for lost in self._inbox.never_seen(list(filter(is_committed, batch))):
                if not (end and _may_have_been_passed_over(lost, end)):
                    return Verdict(f"Its database has forgotten {_a_record(lost, 'handled')}.")
                unhandled.append(lost)
        return Verdict(unhandled=sorted(unhandled, key=time_of))


def _may_have_been_passed_over(lost: Envelope, end: HistoryEnd) -> bool:
    """Whether an earlier release may have skipped this event, for want of a handler.

    That is so for an event from about the time of the last heartbeat. A database that has never
    been compared may have any such event, since its heartbeat is old if its connector was down.
    """
    is_recent = time_of(lost) < end.sent_at + _A_MOMENT
    return lost.topic.endswith(".events") and (is_recent or end.was_never_compared)


def _read(kafka: LogReader, topics: list[str], since: datetime | None) -> Iterator[list[Envelope]]:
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
