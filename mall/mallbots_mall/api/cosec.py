"""Reading sagas, and retrying or aborting one."""

from datetime import datetime

from pydantic import BaseModel

from mallbots_mall.api.calls import Call, Page


class SagaEntry(BaseModel):
    at: datetime
    kind: str
    compensation: bool
    command: str | None
    service: str | None
    detail: str | None


class Saga(BaseModel):
    id: str
    name: str
    order_id: str
    status: str
    stuck: bool
    awaiting: list[str]
    attempts: int
    reason: str | None
    last_error: str | None
    started_at: datetime
    history: list[SagaEntry]


class Interval(BaseModel):
    start: datetime
    approved: int
    turned_back: int
    waiting: int
    p50: float | None
    p95: float | None


class Activity(BaseModel):
    interval_seconds: int
    intervals: list[Interval]
    stuck: int


def sagas(
    order_id: str | None = None, *, status: str | None = None, stuck: bool | None = None
) -> Call[Page[Saga]]:
    query = {"order_id": order_id, "status": status, "stuck": stuck}
    return Call(Page[Saga], "cosec", "GET /sagas", query=query)


def saga(id_: str) -> Call[Saga]:
    return Call(Saga, "cosec", "GET /sagas/{}", id_)


def activity() -> Call[Activity]:
    return Call(Activity, "cosec", "GET /sagas/activity")


def retry_saga(id_: str) -> Call[Saga]:
    return Call(Saga, "cosec", "POST /sagas/{}/retry", id_)


def abort_saga(id_: str) -> Call[Saga]:
    return Call(Saga, "cosec", "POST /sagas/{}/abort", id_)
