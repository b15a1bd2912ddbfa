"""A consumer group: the protocol to join it with, and what it looks like from outside."""

import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from confluent_kafka import (
    Consumer,
    ConsumerGroupState,
    KafkaError,
    KafkaException,
    TopicPartition,
)
from confluent_kafka.admin import AdminClient

from mallbots_chassis.refusal import Unavailable

Config = Mapping[str, Any]

# With the consumer protocol the broker decides these, and librdkafka refuses them.
_CLASSIC_ONLY = {
    "session.timeout.ms",
    "heartbeat.interval.ms",
    "partition.assignment.strategy",
    "group.protocol.type",
}
_CLASSIC_SESSION_MS = 10_000
_PATIENCE_SECONDS = 5
# About eight seconds, which is several times what a consumer needs to reconnect and join.
_LOOKS, _POLLS_BETWEEN_LOOKS = 4, 4


def configs_by_protocol(config: Config) -> list[Config]:
    """`config` for each group protocol that it allows, best first.

    After a broker has frozen, a classic member can stay deaf for good. A member that uses the
    consumer protocol (KIP-848) comes back, but a broker before Kafka 4.0 lacks it.
    """
    consumer = _without(config, _CLASSIC_ONLY) | {"group.protocol": "consumer"}
    poll_limit = int(config.get("max.poll.interval.ms", _CLASSIC_SESSION_MS))
    classic = {
        # librdkafka refuses a session that is longer than the poll limit.
        "session.timeout.ms": min(_CLASSIC_SESSION_MS, poll_limit),
        "partition.assignment.strategy": "cooperative-sticky",
        **config,
    }
    if str(config.get("group.protocol")).lower() == "consumer":
        return [consumer]
    if config.keys() & {"group.protocol", *_CLASSIC_ONLY}:
        return [classic]
    return [consumer, classic]


@contextmanager
def observing(config: Config) -> Iterator[Consumer]:
    """A consumer that neither joins the group nor commits."""
    quiet = {"enable.auto.commit": False, "enable.partition.eof": True}
    observer = Consumer({**configs_by_protocol(config)[-1], **quiet})
    try:
        yield observer
    except KafkaException as error:
        raise Unavailable("Kafka does not answer.") from error
    finally:
        observer.close()


def partitions_of(consumer: Consumer, topics: list[str], timeout: float) -> list[TopicPartition]:
    known = consumer.list_topics(timeout=timeout).topics
    if missing := set(topics) - known.keys():
        raise Unavailable(f"Kafka has no topic {min(missing)}.")
    return [TopicPartition(topic, number) for topic in topics for number in known[topic].partitions]


class JoinAttempt:
    """Watches a consumer join its group, to tell when the broker lacks its protocol.

    librdkafka reports nothing then, and tries to join for ever.
    """

    def __init__(self, config: Config) -> None:
        self._config = config
        self._polls = self._absences = 0
        self.has_joined = False

    def has_failed(self, consumer: Consumer) -> bool:
        """Call after each empty poll. Only the times that Kafka answers count against it."""
        self._polls += 1
        self.has_joined = self.has_joined or bool(consumer.assignment())
        if self.has_joined or self._polls % _POLLS_BETWEEN_LOOKS:
            return False
        try:
            members = _describe(self._config).members
        except Unavailable:
            self._absences = 0
            return False
        self.has_joined = consumer.memberid() in [member.member_id for member in members]
        self._absences = 0 if self.has_joined else self._absences + 1
        return self._absences >= _LOOKS


def has_a_record_for(member_ids: Collection[str], topics: list[str], config: Config) -> bool:
    """Whether a record is uncommitted in a partition that this member has, or that nobody has.

    It fetches the record. Lag alone would also count a transaction's marker, which no consumer
    ever gets, and would not show that the broker can serve a fetch.
    """
    with observing({**config, "fetch.wait.max.ms": 10}) as observer:
        partitions = partitions_of(observer, topics, _PATIENCE_SECONDS)
        if not (share := _share_of(member_ids, partitions, config)):
            return False
        observer.assign(observer.committed(share, timeout=_PATIENCE_SECONDS))
        unfinished: set[object] = {(p.topic, p.partition) for p in share}
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while unfinished:
            if (record := observer.poll(max(0, deadline - time.monotonic()))) is None:
                raise Unavailable("Kafka has stopped answering.")
            if (error := record.error()) is None:
                return True
            if error.code() == KafkaError._PARTITION_EOF:
                unfinished.discard((record.topic(), record.partition()))
        return False


def _share_of(
    member_ids: Collection[str], partitions: list[TopicPartition], config: Config
) -> list[TopicPartition]:
    group = _describe(config)
    owners = {
        (partition.topic, partition.partition): member.member_id
        for member in group.members
        for partition in member.assignment.topic_partitions
    }
    # A rebalance leaves partitions with nobody while it waits for another, slower member.
    waits_its_turn = group.state != ConsumerGroupState.STABLE and any(
        member.member_id in member_ids for member in group.members
    )
    ours = {*member_ids} if waits_its_turn else {*member_ids, None}
    return [p for p in partitions if owners.get((p.topic, p.partition)) in ours]


def _describe(config: Config) -> Any:
    name = config["group.id"]
    # At a higher level it would warn of every option that only a consumer has.
    with AdminClient(_without(config, {"logger", *_CLASSIC_ONLY}) | {"log_level": 0}) as admin:
        # librdkafka aborts the process if it finds the group's coordinator after this request has
        # timed out. So it is we who give up, and the request ends with the client.
        asked = admin.describe_consumer_groups([name], request_timeout=3600)
        try:
            return asked[name].result(_PATIENCE_SECONDS)
        except (KafkaException, TimeoutError) as error:
            raise Unavailable("Kafka does not answer.") from error


def _without(config: Config, names: Collection[str]) -> dict[str, Any]:
    return {name: value for name, value in config.items() if name not in names}
