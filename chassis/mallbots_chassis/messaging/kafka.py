"""Reading Kafka in batches. A service never writes to it: that is Debezium's job."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import structlog
from confluent_kafka import (
    OFFSET_BEGINNING,
    Consumer,
    KafkaError,
    KafkaException,
    Message,
    TopicPartition,
)

from mallbots_chassis.loop import Loop
from mallbots_chassis.messages import Envelope
from mallbots_chassis.messaging import consumer_watchdog
from mallbots_chassis.messaging.consumer_group import (
    JoinAttempt,
    configs_by_protocol,
    has_a_record_for,
    observing,
    partitions_of,
)
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.settings import Settings
from mallbots_chassis.wiring import Provided

log = structlog.get_logger()

# A batch gathers until no record has come for this many seconds, and for this many turns at most.
_LULL, _TURNS = 0.05, 6
# One request alone can bring a service this many records at once, so that is no sign of load.
_LONE = 2
# After a larger batch, the next ones gather for this long.
_BUSY_SECONDS = 1
_SILENCE_SECONDS = 30


class Subscriber(Provided):
    """An offset moves on only after `receive` has committed what the record asked for."""

    def __init__(
        self,
        group: str,
        topics: list[str],
        settings: Settings,
        receive: Callable[[Sequence[Envelope]], None],
    ) -> None:
        self._topics = topics
        self._batch_size = settings.batch_size
        self._receive = receive
        self.config: dict[str, Any] = {
            "client.id": group,
            "auto.commit.interval.ms": 1000,
            "topic.metadata.refresh.interval.ms": 10_000,
            "reconnect.backoff.max.ms": 2000,
            # How long an idle fetch stays open. A record ends it at once.
            "fetch.wait.max.ms": 2000,
            # Bounds memory however long the backlog, and fetches again as soon as there is room.
            "queued.max.messages.kbytes": 8192,
            "fetch.queue.backoff.ms": 20,
            # While a batch gathers or is handled, records wait at the broker, to come in one fetch.
            "queued.min.messages": _LONE + 1,
            **settings.kafka_config,
            "group.id": group,
            "auto.offset.reset": "earliest",
            "enable.auto.offset.store": False,
            "logger": logging.getLogger("librdkafka"),
        }
        self._protocols = configs_by_protocol(self.config)
        self._join = JoinAttempt(self.config)
        self._consumer: Consumer | None = None
        self._in_hand: list[Message] = []
        self._busy_until = 0.0
        # What the watchdog's thread reads and sets. Only the consumer's thread uses the consumer.
        self._heard = threading.Event()
        self._deaf = threading.Event()
        self._member_ids: frozenset[str] = frozenset()
        self.replacements = 0

    def loops(self) -> list[Loop]:
        return [
            Loop("consumer", self.step),
            Loop(
                "watchdog", consumer_watchdog.Watchdog(self).step, consumer_watchdog.EVERY_SECONDS
            ),
        ]

    def step(self) -> bool:
        """One batch. If the database is down, the batch stays in hand for the next step."""
        if self._deaf.is_set() and not self._in_hand:
            self._deaf.clear()
            self._abandon()
            self.replacements += 1
        if (consumer := self._consumer) is None:
            consumer = self._consumer = Consumer(dict(self._protocols[0]))
            consumer.subscribe(self._topics)
        self._in_hand = self._in_hand or self._take(consumer)
        self._receive([envelope_of(record) for record in self._in_hand])
        for record in {(r.topic(), r.partition()): r for r in self._in_hand}.values():
            # The partition may have moved to another replica, whose inbox drops the repeats.
            with suppress(KafkaException):
                consumer.store_offsets(record)
        if len(self._in_hand) > _LONE:
            self._busy_until = time.monotonic() + _BUSY_SECONDS
        self._in_hand = []
        return True

    def close(self) -> None:
        if self._consumer is not None:
            self._consumer.close()

    def was_silent(self) -> bool:
        # With a batch in hand it waits for the database, and is not listening.
        silent = not (self._in_hand or self._heard.is_set())
        self._heard.clear()
        return silent

    def misses_a_record(self) -> bool:
        return has_a_record_for(self._member_ids, self._topics, self.config)

    def replace(self) -> None:
        self._deaf.set()

    def lag(self) -> int | None:
        """How many records the whole group has yet to commit; None if Kafka does not answer."""
        with suppress(Unavailable), observing(self.config) as observer:
            lag = 0
            partitions = partitions_of(observer, self._topics, 1)
            for partition in observer.committed(partitions, timeout=1):
                low, high = observer.get_watermark_offsets(partition, timeout=1)
                lag += high - max(low, partition.offset)
            return lag
        return None

    def read_from_the_start(self, topics: list[str]) -> Iterator[list[Envelope]]:
        """Every record up to the present, in batches. The group's offsets stay as they are."""
        with observing(self.config) as observer:
            partitions = partitions_of(observer, topics, 10)
            starts = [TopicPartition(p.topic, p.partition, OFFSET_BEGINNING) for p in partitions]
            yield from read_to_the_end(observer, starts, self._batch_size)

    def _take(self, consumer: Consumer) -> list[Message]:
        records = self._gather(consumer)
        for error in filter(None, (record.error() for record in records)):
            if error.fatal() or error.code() == KafkaError._FATAL:
                self._survive(error)
                return []
            log.warning("kafka", cause=error.str())
        if records := [record for record in records if not record.error()]:
            self._heard.set()
            self._join.has_joined = True
        elif self._can_fall_back and self._join.has_failed(consumer):
            self._fall_back("The broker answers, but has not let this consumer join.")
        elif member_id := consumer.memberid():
            # Earlier ids stay, since an abandoned consumer may still hold partitions.
            self._member_ids |= {member_id}
        return records

    def _gather(self, consumer: Consumer) -> list[Message]:
        """A transaction costs far more than a message in it, so a stream is taken in large batches.

        A lone request never waits here, nor does a backlog.
        """
        # consume() would wait out its whole timeout, so wait for one and take what came with it.
        if (first := consumer.poll(0.8)) is None:
            return []
        records = [first, *consumer.consume(self._batch_size - 1, 0)]
        for _ in range(_TURNS if time.monotonic() < self._busy_until else 0):
            if not (room := self._batch_size - len(records)):
                break
            time.sleep(_LULL)
            if not (more := consumer.consume(room, 0)):
                break
            records += more
        return records

    def _survive(self, fatal: KafkaError) -> None:
        if not self._can_fall_back:
            raise KafkaException(fatal)
        if not self._join.has_joined:
            self._fall_back(fatal.str())
            return
        # The protocol is not at fault. A Kafka that has lost its data has lost the group too.
        log.warning("joining the group again", cause=fatal.str())
        self._abandon()
        self._join = JoinAttempt(self.config)

    @property
    def _can_fall_back(self) -> bool:
        return len(self._protocols) > 1

    def _fall_back(self, cause: str) -> None:
        log.warning("using the classic group protocol", cause=cause)
        self._abandon()
        self._protocols = self._protocols[1:]

    def _abandon(self) -> None:
        """Close the consumer on another thread, because a broken one may never finish closing."""
        if self._consumer is not None:
            threading.Thread(target=_close, args=[self._consumer], daemon=True).start()
        self._consumer = None


def read_to_the_end(
    observer: Consumer, starts: list[TopicPartition], batch_size: int
) -> Iterator[list[Envelope]]:
    """Each partition's records from its start until it has no more, in batches."""
    observer.assign(starts)
    unfinished: set[object] = {(each.topic, each.partition) for each in starts}
    heard_at = time.monotonic()
    while unfinished:
        first = observer.poll(_SILENCE_SECONDS)
        # A broker that is down brings a stream of errors, and no silence.
        if first is None or time.monotonic() - heard_at > 2 * _SILENCE_SECONDS:
            raise Unavailable("Kafka has stopped answering.")
        records = [first, *observer.consume(batch_size - 1, 0)]
        for record in records:
            if (error := record.error()) and error.code() == KafkaError._PARTITION_EOF:
                unfinished.discard((record.topic(), record.partition()))
        if batch := [envelope_of(record) for record in records if not record.error()]:
            yield batch
            heard_at = time.monotonic()
    observer.unassign()


def _close(consumer: Consumer) -> None:
    with suppress(KafkaException):
        consumer.close()


def envelope_of(record: Message) -> Envelope:
    raw = {"ce_subject": record.key(), **dict(record.headers() or [])}
    headers = {
        name: value.decode(errors="replace")
        for name, value in raw.items()
        # A NULL column arrives as an empty header, or from release 0.1.0's outbox as a null one.
        if isinstance(value, bytes) and value
    }
    position = f"{record.partition()}:{record.offset()}"
    _, milliseconds = record.timestamp()
    arrived_at = None
    with suppress(ValueError, OverflowError):  # Another producer may give any number.
        arrived_at = datetime.fromtimestamp(milliseconds / 1000, UTC) if milliseconds > 0 else None
    return Envelope(record.topic() or "", headers, record.value() or b"", position, arrived_at)
