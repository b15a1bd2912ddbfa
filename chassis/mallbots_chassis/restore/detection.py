"""Detects a restore, by comparing a database with what Kafka says the service sent and handled.

Only the records that reached Kafka since the database's newest heartbeat are read. A database that
went back has forgotten some of them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

import sqlalchemy as sa

from mallbots_chassis.messages import Envelope
from mallbots_chassis.messaging import heartbeat
from mallbots_chassis.messaging.inbox import Inbox
from mallbots_chassis.restore.forgotten_sendings import never_sent
from mallbots_chassis.restore.history_end import HistoryEnd, end_of_history
from mallbots_chassis.restore.kafka_log import (
    KafkaLog,
    LogReader,
    arrival_of,
    in_order_of_arrival,
    time_of,
)
from mallbots_chassis.restore.kafka_time import CLOCKS_DIFFER_BY, EndInKafka, find_end
from mallbots_chassis.settings import Settings
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.tables import inbox

_A_MOMENT = timedelta(minutes=1)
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
        with self.kafka_log.reading() as kafka:
            in_kafka = self.find_end(kafka, end) if end else None
            since = in_kafka.at if in_kafka else None
            ours = [self._heartbeats, *kafka.existing([self.events])]
            for batch in self._read(kafka, ours, since):
                if lost := self._database.run(partial(never_sent, batch=batch)):
                    return Verdict(f"Its database has forgotten {_a_record(lost[0], 'sent')}.")
            if end and in_kafka and end.may_be_a_copy and not in_kafka.is_kept:
                return Verdict(_NO_RECORDS)
            return self._compare_the_inbox(kafka, since, bool(end and end.was_never_compared))

    def find_end(self, kafka: LogReader, end: HistoryEnd) -> EndInKafka:
        return find_end(kafka, self._heartbeats, end)

    def kafka_has_lost_records(self) -> bool:
        """Whether the inbox has a message from before Kafka's oldest record, as after a wipe."""
        lately = self._lately()
        first = sa.select(sa.func.min(inbox.c.received_at)).where(inbox.c.received_at > lately)
        heard_at = self._database.run(lambda tx: tx.execute(first).scalar())
        if heard_at is None:
            return False
        with self.kafka_log.reading() as kafka:
            return not kafka.has_a_record_before(self._heartbeats, heard_at + _A_MOMENT)

    def _compare_the_inbox(
        self, kafka: LogReader, end: datetime | None, was_never_compared: bool
    ) -> Verdict:
        """The group commits an offset only after the database has committed the record's effect."""
        topics = kafka.existing(self.subscribed)
        unpruned = self._database.clock() - self._inbox_retention
        is_committed, unhandled = kafka.committed(topics), []
        for batch in self._read(kafka, topics, max(end or unpruned, unpruned)):
            for lost in self._inbox.never_seen(list(filter(is_committed, batch))):
                if not (end and _may_have_been_passed_over(lost, end, was_never_compared)):
                    return Verdict(f"Its database has forgotten {_a_record(lost, 'handled')}.")
                unhandled.append(lost)
        return Verdict(unhandled=sorted(unhandled, key=in_order_of_arrival))

    def _read(
        self, kafka: LogReader, topics: list[str], since: datetime | None
    ) -> Iterator[list[Envelope]]:
        """What has arrived since then, and cannot have been pruned."""
        unpruned = self._lately()

        def counts(record: Envelope) -> bool:
            if since is None:
                return True
            arrived_at, dated = arrival_of(record), time_of(record)
            if arrived_at < since:  # Debezium's clock may be a little behind.
                return since <= dated <= arrived_at + CLOCKS_DIFFER_BY
            # An older date is a slow clock's, unless it is an old record that was sent again.
            return dated >= min(since, unpruned)

        for batch in kafka.read(topics, since and since - CLOCKS_DIFFER_BY):
            yield list(filter(counts, batch))

    def _lately(self) -> datetime:
        return self._database.clock() - self._outbox_retention / 2


def _may_have_been_passed_over(lost: Envelope, end: datetime, was_never_compared: bool) -> bool:
    """Whether an earlier release may have skipped this event, for want of a handler.

    That is so for an event from about the time of the last heartbeat. A database that has never
    been compared may have any such event, since its heartbeat is old if its connector was down.
    """
    is_recent = arrival_of(lost) < end + _A_MOMENT
    return lost.topic.endswith(".events") and (is_recent or was_never_compared)


def _a_record(envelope: Envelope, verb: str) -> str:
    kind = "heartbeat" if envelope.type == heartbeat.Heartbeat.type else envelope.type
    return f"a {kind} of {time_of(envelope):%F %T} UTC, which it had {verb}"
