"""One real service on a real Postgres, with the test in the place of Kafka and of the clock."""

import json
import uuid
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import chain
from unittest.mock import patch

import sqlalchemy as sa
import uuid_utils
from fastapi.testclient import TestClient

from mallbots_chassis.messages import Envelope
from mallbots_chassis.storage import pruning

REPLIES = "mallbots.cosec.replies"


@dataclass(frozen=True)
class Sent:
    """A row of the outbox."""

    topic: str
    type: str
    key: str
    data: dict
    row: dict


class Rig:
    def __init__(self, service, issuer):
        self.service = service
        self.issuer = issuer
        self._ahead = timedelta()
        self._read_up_to = 0
        service.database.clock = lambda: datetime.now(UTC) + self._ahead

    def as_(self, subject, *roles):
        """An HTTP client under /api/v1. With no subject it sends no token."""
        headers = (
            {"Authorization": f"Bearer {self.issuer.token(subject, roles)}"} if subject else {}
        )
        return TestClient(self.service, "http://service/api/v1", headers=headers)

    def envelope(self, topic, type_, data, **headers):
        key = data.get("order_id") or data.get("id") or "key"
        usual = {"ce_id": str(uuid.uuid4()), "ce_type": type_, "ce_subject": key}
        if topic.endswith(".commands"):
            usual |= {"ce_replyto": REPLIES, "ce_replycontext": "saga/1/do"}
        return Envelope(topic, usual | headers, json.dumps(data).encode())

    def receive(self, *envelopes):
        self.service.inbox.receive(envelopes)

    def event(self, source, type_, **data):
        """Deliver `mallbots.<type_>.v1` from a service's events topic. It must be handled."""
        self.handle(self.envelope(f"mallbots.{source}.events", f"mallbots.{type_}.v1", data))

    def command(self, name, **data):
        """Deliver a command and return its reply. What else it sent is left for `sent`."""
        prefix = f"mallbots.{self.service.database.service}"
        envelope = self.envelope(f"{prefix}.commands", f"{prefix}.{name}.v1", data)
        self.handle(envelope)
        query = "SELECT * FROM outbox WHERE causation_id = :id AND topic = :topic"
        [reply] = self.sql(query, id=envelope.id, topic=REPLIES)
        return _sent(reply)

    def sent(self):
        """What the service has put in its outbox since the last call, apart from replies."""
        query = "SELECT * FROM outbox WHERE position > :after ORDER BY position"
        rows = self.sql(query, after=self._read_up_to)
        self._read_up_to = rows[-1]["position"] if rows else self._read_up_to
        return [_sent(row) for row in rows if row["topic"] != REPLIES]

    def pass_time(self, **duration):
        """Move the service's clock on, then fire the timers and the retries that are due."""
        self._ahead += timedelta(**duration)
        for step in [
            *(timer.step for timer in self.service.timers),
            self.service.inbox.retry_parked,
        ]:
            while step():
                pass

    def prune(self):
        """As if everything sent until now had been delivered."""
        self.sql("DELETE FROM pulse")
        self.sql(
            "INSERT INTO pulse VALUES ('latest', :now, :now)", now=self.service.database.clock()
        )
        while pruning.step(self.service.database, self.service.expiries):
            pass

    @contextmanager
    def next_id(self, id_):
        """The first id that the service makes in this block is `id_`."""
        with patch("uuid_utils.uuid7", side_effect=chain([id_], iter(uuid_utils.uuid7, None))):
            yield

    def sql(self, statement, **parameters):
        with self.service.database.engine.begin() as connection:
            result = connection.execute(sa.text(statement), parameters)
            return [dict(row) for row in result.mappings()] if result.returns_rows else []

    def handle(self, envelope):
        self.receive(envelope)
        failed = self.sql("SELECT error FROM parked_messages")
        assert self.sql("SELECT 1 FROM inbox WHERE id = :id", id=envelope.id), failed


def _sent(row):
    return Sent(row["topic"], row["type"], row["key"], json.loads(row["payload"]), row)


def key():
    """Headers with a new Idempotency-Key."""
    return {"Idempotency-Key": str(uuid.uuid4())}
