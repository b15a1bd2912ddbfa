"""Notices a consumer that has gone deaf, which librdkafka does not report."""

from typing import Protocol

import structlog

from mallbots_chassis.refusal import Unavailable

log = structlog.get_logger()

EVERY_SECONDS = 5
# These count steps and not seconds, so a process that was itself frozen blames nobody for the gap.
# Longer than from one heartbeat to the next, so a consumer that hears them costs no request.
_ASK_AFTER = 3
_REPLACE_AFTER = 4
# Longer than a broker keeps the partitions of a replaced consumer that could not say goodbye.
_GIVE_UP_AFTER = 24


class Deaf(Exception):
    """Replacing the consumer has not helped. Restarting the process may."""


class Watched(Protocol):
    def was_silent(self) -> bool:
        """Whether it has waited for records ever since the last call, and got none."""

    def misses_a_record(self) -> bool:
        """Whether Kafka has one that it should have got. Raises Unavailable if that is unknown."""

    def replace(self) -> None: ...


class Watchdog:
    def __init__(self, consumer: Watched) -> None:
        self._consumer = consumer
        self._silences = self._misses = 0

    def step(self) -> bool:
        if not self._consumer.was_silent():
            self._silences = self._misses = 0
            return False
        self._silences += 1
        if self._misses or self._silences % _ASK_AFTER == 0:
            self._ask_kafka()
        return False

    def _ask_kafka(self) -> None:
        try:
            self._misses = self._misses + 1 if self._consumer.misses_a_record() else 0
        except Unavailable:
            # Neither a new consumer nor a new process would bring Kafka back.
            self._misses = 0
        if self._misses >= _GIVE_UP_AFTER:
            raise Deaf("Kafka has records for this consumer, and no replacement has got them.")
        if self._misses and self._misses % _REPLACE_AFTER == 0:
            log.warning("replacing a deaf consumer")
            self._consumer.replace()
