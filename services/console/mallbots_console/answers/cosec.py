"""What cosec answers."""

from datetime import datetime

from pydantic import BaseModel


class SagaEntry(BaseModel):
    at: datetime
    kind: str
    compensation: bool
    command: str | None = None
    service: str | None = None
    detail: str | None = None


class Saga(BaseModel):
    id: str
    name: str
    order_id: str
    status: str
    stuck: bool
    awaiting: list[str]
    attempts: int
    started_at: datetime
    history: list[SagaEntry]


class Interval(BaseModel):
    start: datetime
    approved: int
    turned_back: int
    waiting: int
    p50: float | None = None
    p95: float | None = None


class Activity(BaseModel):
    interval_seconds: int
    intervals: list[Interval]
    stuck: int = 0
