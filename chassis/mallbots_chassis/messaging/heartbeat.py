"""A service's message to itself, by way of its outbox, Debezium and Kafka.

A stalled connector still says RUNNING; only a heartbeat that comes back proves delivery. They also
keep the replication slot moving, so an idle outbox does not pin the write-ahead log.
Their topic, table and metric have the name `pulse`.
"""

from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from mallbots_chassis.messages import Message
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.tables import pulse
from mallbots_chassis.storage.transaction import Transaction

EVERY_SECONDS = 10
_OVERDUE = timedelta(seconds=3 * EVERY_SECONDS)


class Heartbeat(Message):
    """Sent every few seconds, and read only by the service that sent it."""

    type = "mallbots.pulse.sent.v1"

    sent_at: datetime


def topic_of(service: str) -> str:
    return f"mallbots.{service}.pulse"


def send(database: Database) -> bool:
    topic = topic_of(database.service)
    database.run(lambda tx: tx.outbox.add(Heartbeat(sent_at=tx.now), topic, "pulse"))
    return False


def note(message: Heartbeat, tx: Transaction) -> None:
    times = {"sent_at": message.sent_at, "received_at": tx.now}
    newer = pulse.c.sent_at < message.sent_at
    latest = insert(pulse).values(id="latest", **times)
    tx.execute(latest.on_conflict_do_update(index_elements=["id"], set_=times, where=newer))


def must_be_recent(tx: Transaction) -> None:
    sent_at = tx.execute(sa.select(pulse.c.sent_at)).scalar()
    if sent_at is None or tx.now - sent_at > _OVERDUE:
        raise Unavailable(f"Nothing sent since {sent_at or 'the start'} has come through Kafka.")
