"""A service's message to itself, by way of its outbox, Debezium and Kafka.

A stalled connector still says RUNNING; only a heartbeat that comes back proves delivery. They also
keep the replication slot moving, so an idle outbox does not pin the write-ahead log.
Their topic, table and metric have the name `pulse`.
"""

from datetime import datetime, timedelta

import sqlalchemy as sa

from mallbots_chassis.messages import Message
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.prepared import Prepared
from mallbots_chassis.storage.tables import pulse
from mallbots_chassis.storage.transaction import Transaction

EVERY_SECONDS = 10
_KEY = "pulse"
_OVERDUE = timedelta(seconds=3 * EVERY_SECONDS)

_POSITION_OF = f"SELECT max(position) FROM outbox WHERE key = '{_KEY}' AND time ="
_NOTE = Prepared(
    sa.text(f"""
    INSERT INTO pulse (id, sent_at, received_at) VALUES ('latest', :sent_at, :received_at)
    ON CONFLICT (id) DO UPDATE SET sent_at = excluded.sent_at, received_at = excluded.received_at
    WHERE ({_POSITION_OF} excluded.sent_at) >= coalesce(({_POSITION_OF} pulse.sent_at), 0)
""")
)


class Heartbeat(Message):
    """Sent every few seconds, and read only by the service that sent it."""

    type = "mallbots.pulse.sent.v1"

    sent_at: datetime


def topic_of(service: str) -> str:
    return f"mallbots.{service}.pulse"


def add(tx: Transaction) -> None:
    tx.outbox.add(Heartbeat(sent_at=tx.now), topic_of(tx.service), _KEY)


def send(database: Database) -> bool:
    database.run(add)
    return False


def note(message: Heartbeat, tx: Transaction) -> None:
    """The outbox's order says which heartbeat is the newest, since a clock may have been wrong.

    One that a restored outbox has forgotten has no position, and so replaces none.
    """
    tx.postpone(_NOTE, sent_at=message.sent_at, received_at=tx.now)


def must_be_recent(tx: Transaction) -> None:
    sent_at = tx.execute(sa.select(pulse.c.sent_at)).scalar()
    if sent_at is None or age_of(sent_at, tx) > _OVERDUE:
        raise Unavailable(f"Nothing sent since {sent_at or 'the start'} has come through Kafka.")


def age_of(sent_at: datetime, tx: Transaction) -> timedelta:
    """A heartbeat that a fast clock dated in the future proves as little as an old one."""
    return abs(tx.now - sent_at)
