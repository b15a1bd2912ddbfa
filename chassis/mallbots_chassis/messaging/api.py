"""What every service shows an operator: its status and its dead letters."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa
from pydantic import Field

from mallbots_chassis.http.answers.paging import Page, Paging
from mallbots_chassis.http.auth import Admin
from mallbots_chassis.http.models import Body, Name, View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Router
from mallbots_chassis.messaging import parking, replication_slot
from mallbots_chassis.messaging.kafka import Subscriber
from mallbots_chassis.messaging.parking import Status
from mallbots_chassis.messaging.replication_slot import Slot
from mallbots_chassis.refusal import NotFound, Refusal
from mallbots_chassis.restore import hold
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.tables import parked, pulse
from mallbots_chassis.storage.transaction import Transaction

router = Router("operations")


class ServiceStatus(View):
    lag: int | None = Field(description="Records not yet handled; null while Kafka is down.")
    delivered_through: datetime | None = Field(
        description="When the newest heartbeat that came back was sent. One goes every 10 seconds."
    )
    delivery_delay: float | None = Field(description="Seconds that it took to come back.")
    slot: Slot | None
    parked: int
    dead_letters: int
    on_hold: str | None = Field(description="Why the service is on hold; null if it is not.")


class DeadLetter(View):
    id: str
    status: str
    topic: str
    headers: dict[str, str]
    value: str
    attempts: int
    error: str
    parked_at: datetime
    archive_reason: str | None


class Archiving(Body):
    reason: Name


class Replayed(View):
    replayed: int


class AlreadyResolved(Refusal):
    """The message has been handled since."""

    code = "already_resolved"


@router.get("/status")
def get_status(
    _: Admin, tx: Transaction, subscriber: Subscriber, database: Database
) -> ServiceStatus:
    lag, found = subscriber.lag(), replication_slot.find(database)
    latest = tx.execute(sa.select(pulse)).first()
    counts = parking.count_failing(tx)
    return ServiceStatus(
        lag=lag,
        delivered_through=latest.sent_at if latest else None,
        delivery_delay=(latest.received_at - latest.sent_at).total_seconds() if latest else None,
        slot=found,
        parked=counts[Status.PARKED],
        dead_letters=counts[Status.DEAD],
        on_hold=held.cause if (held := hold.find(tx)) else None,
    )


@router.get("/dead-letters")
def list_dead_letters(
    _: Admin, tx: Transaction, paging: Paging, status: Status = Status.DEAD
) -> Page[DeadLetter]:
    """Oldest first. `parked` lists the messages that are still being retried."""
    query = sa.select(parked).where(parked.c.status == status)
    return paging.of(tx, query, view_of, by=[parked.c.parked_at, parked.c.id])


@router.post("/dead-letters/replay")
def replay_dead_letters(_: Admin, tx: Transaction) -> Replayed:
    return Replayed(replayed=parking.replay(tx, parked.c.status == Status.DEAD))


@router.get("/dead-letters/{letter_id}")
def get_dead_letter(letter_id: str, _: Admin, tx: Transaction) -> DeadLetter:
    return _find(tx, letter_id)


@router.post("/dead-letters/{letter_id}/replay")
def replay_dead_letter(letter_id: str, _: Admin, tx: Transaction) -> DeadLetter:
    """It is tried again within a second or so, and takes effect at most once."""
    parking.replay(tx, parked.c.id == letter_id, parked.c.status != Status.RESOLVED)
    return _find(tx, letter_id)


@router.post("/dead-letters/{letter_id}/archive", responses=refuses(AlreadyResolved))
def archive_dead_letter(letter_id: str, body: Archiving, _: Admin, tx: Transaction) -> DeadLetter:
    if _find(tx, letter_id).status == Status.RESOLVED:
        raise AlreadyResolved(f"Dead letter {letter_id} has been handled.")
    parking.archive(tx, letter_id, body.reason)
    return _find(tx, letter_id)


def _find(tx: Transaction, id_: str) -> DeadLetter:
    row = tx.execute(sa.select(parked).where(parked.c.id == id_).with_for_update()).first()
    if row is None:
        raise NotFound("dead letter", id_)
    return view_of(row)


def view_of(row: sa.Row[Any]) -> DeadLetter:
    return DeadLetter.model_validate(row._asdict() | {"value": row.value.decode(errors="replace")})
