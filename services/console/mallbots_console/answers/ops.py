"""What every service's operator routes answer."""

from datetime import datetime

from pydantic import BaseModel


class Slot(BaseModel):
    active: bool
    wal_status: str | None = None


class ServiceStatus(BaseModel):
    parked: int
    dead_letters: int
    lag: int | None = None
    delivered_through: datetime | None = None
    delivery_delay: float | None = None
    slot: Slot | None = None
    on_hold: str | None = None


class DeadLetter(BaseModel):
    id: str
    topic: str
    headers: dict[str, str]
    value: str
    attempts: int
    error: str
    parked_at: datetime
    status: str
    archive_reason: str | None = None


class OwedCall(BaseModel):
    id: str
    kind: str
    tries: int
    since: datetime
    order_id: str | None = None
    last_error: str | None = None
