"""One real service on a real Postgres, with the test in the place of Kafka and of the clock."""

import json
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from fastapi.testclient import TestClient

from mallbots_chassis.messages import Envelope
from mallbots_chassis.service import Service
from mallbots_chassis.testing.servers import Issuer

Row = dict[str, Any]


@dataclass(frozen=True)
class Sent:
    """A row of the outbox."""

    topic: str
    type: str
    key: str
    data: dict[str, Any]
    row: Row

    @staticmethod
    def of(row: Row) -> "Sent":
        return Sent(row["topic"], row["type"], row["key"], json.loads(row["payload"]), row)


class Rig:
    # Where the test's own commands ask for their replies.
    reply_topic = "mallbots.test.replies"
    # A message from the test is keyed by the first of these fields that it has.
    key_fields: tuple[str, ...] = ("id",)

    def __init__(self, service: Service, issuer: Issuer) -> None:
        self.service = service
        self.issuer = issuer
        # How far the service's clock is ahead of the real one.
        self.ahead = timedelta()
        self._read_up_to = 0
        service.database.clock = lambda: datetime.now(UTC) + self.ahead

    def as_(self, subject: str | None, *roles: str) -> TestClient:
        """An HTTP client under /api/v1. With no subject it sends no token."""
        headers = (
            {"Authorization": f"Bearer {self.issuer.token(subject, roles)}"} if subject else {}
        )
        return TestClient(self.service, "http://service/api/v1", headers=headers)

    def envelope(self, topic: str, type_: str, data: dict[str, Any], **headers: str) -> Envelope:
        key = next(filter(None, map(data.get, self.key_fields)), "key")
        usual = {"ce_id": str(uuid.uuid4()), "ce_type": type_, "ce_subject": key}
        if topic.endswith(".commands"):
            usual |= {"ce_replyto": self.reply_topic, "ce_replycontext": "saga/1/do"}
        return Envelope(topic, usual | headers, json.dumps(data).encode())

    def receive(self, *envelopes: Envelope) -> None:
        """Deliver them as one batch. One that fails is parked, as it would be in production."""
        self.service.inbox.receive(envelopes)

    def handle(self, envelope: Envelope) -> None:
        """Deliver it, and fail the test unless a handler takes it."""
        self.receive(envelope)
        if not self.sql("SELECT 1 FROM inbox WHERE id = :id", id=envelope.id):
            errors = [row["error"] for row in self.sql("SELECT error FROM parked_messages")]
            raise AssertionError(f"{envelope.type} was not handled: {errors or 'nothing reads it'}")

    def event(self, source: str, type_: str, **data: Any) -> None:
        """Deliver `mallbots.<type_>.v1` from a service's events topic. It must be handled."""
        self.handle(self.envelope(f"mallbots.{source}.events", f"mallbots.{type_}.v1", data))

    def command(self, name: str, **data: Any) -> Sent:
        """Deliver `mallbots.<service>.<name>.v1`, and return its reply. `sent` has the rest."""
        prefix = f"mallbots.{self.service.database.service}"
        envelope = self.envelope(f"{prefix}.commands", f"{prefix}.{name}.v1", data)
        self.handle(envelope)
        query = "SELECT * FROM outbox WHERE causation_id = :id AND topic = :topic"
        [reply] = self.sql(query, id=envelope.id, topic=self.reply_topic)
        return Sent.of(reply)

    def sent(self) -> list[Sent]:
        """What the service has put in its outbox since the last call, but replies to the test."""
        rows = self.outbox_after(self._read_up_to)
        self._read_up_to = rows[-1]["position"] if rows else self._read_up_to
        return [Sent.of(row) for row in rows if row["topic"] != self.reply_topic]

    def outbox_after(self, position: int) -> list[Row]:
        query = "SELECT * FROM outbox WHERE position > :after ORDER BY position"
        return self.sql(query, after=position)

    def pass_time(self, **duration: float) -> None:
        """Move the service's clock on, then fire the timers and the retries that are due."""
        self.ahead += timedelta(**duration)
        timers = [timer.step for timer in self.service.timers]
        for step in *timers, self.service.inbox.retry_parked:
            while step():
                pass

    def sql(self, statement: str, **parameters: Any) -> list[Row]:
        with self.service.database.engine.begin() as connection:
            result = connection.execute(sa.text(statement), parameters)
            return [dict(row) for row in result.mappings()] if result.returns_rows else []
