"""What notifications answers."""

from datetime import datetime

from pydantic import BaseModel


class Notification(BaseModel):
    id: str
    order_id: str
    kind: str
    channel: str
    status: str
    detail: str | None = None
    noted_at: datetime
    ended_at: datetime | None = None


class Webhook(BaseModel):
    id: str
    url: str
    events: list[str]
    store_id: str | None = None
    last_error: str | None = None


class Secret(BaseModel):
    secret: str


class Delivery(BaseModel):
    id: str
    type: str
    status: str
    tries: int
    created_at: datetime
    last_error: str | None = None
