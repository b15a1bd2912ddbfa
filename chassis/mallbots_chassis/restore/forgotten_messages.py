"""The messages that a service had handled, and of which its restored inbox knows nothing."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from pydantic import ValidationError

from mallbots_chassis.messages import Envelope, Refused, Succeeded
from mallbots_chassis.messaging.inbox import Inbox
from mallbots_chassis.restore.kafka_log import LogReader, time_of
from mallbots_chassis.restore.recovery import FirstHandling
from mallbots_chassis.settings import Settings


@dataclass(frozen=True)
class Forgotten:
    envelope: Envelope
    # None for a command whose reply never reached Kafka, so that nobody has acted on it.
    first_handling: FirstHandling | None

    @property
    def at(self) -> datetime:
        return self.first_handling.at if self.first_handling else time_of(self.envelope)


def find_forgotten(
    kafka: LogReader, topics: list[str], inbox: Inbox, settings: Settings, since: datetime | None
) -> list[Forgotten]:
    """The forgotten messages, as nearly as can be in the order in which they were handled.

    What was never handled is left out: the consumer takes it when the hold is lifted.
    """
    # The inbox had pruned what is older.
    oldest = since and since - settings.inbox_retention
    is_committed = kafka.committed(topics)
    lacking: dict[str, Envelope] = {}
    for batch in kafka.read(topics, oldest):
        recent = [each for each in batch if oldest is None or time_of(each) >= oldest]
        for each in inbox.never_seen(recent):
            lacking.setdefault(each.id, each)
    answers = _answers_to(lacking, kafka, settings)
    forgotten = [
        Forgotten(each, answers.get(id_) if _is_a_command(each) else FirstHandling(time_of(each)))
        for id_, each in lacking.items()
        if id_ in answers or is_committed(each)
    ]
    return sorted(forgotten, key=lambda each: (each.at, time_of(each.envelope)))


def _is_a_command(envelope: Envelope) -> bool:
    return bool(envelope.headers.get("ce_replyto"))


def _answers_to(
    messages: Mapping[str, Envelope], kafka: LogReader, settings: Settings
) -> dict[str, FirstHandling]:
    asked_for = {each.headers.get("ce_replyto", "") for each in messages.values()}
    answers: dict[str, FirstHandling] = {}
    for batch in kafka.read(sorted(filter(settings.may_reply_to, asked_for))):
        for reply in batch:
            id_ = reply.headers.get("ce_causationid", "")
            if id_ in messages and id_ not in answers and (answer := _answer_in(reply)):
                answers[id_] = answer
    return answers


def _answer_in(reply: Envelope) -> FirstHandling | None:
    if reply.type == Succeeded.type:
        return FirstHandling(time_of(reply))
    with suppress(ValidationError):
        return FirstHandling(time_of(reply), Refused.model_validate_json(reply.value).detail)
    return None
