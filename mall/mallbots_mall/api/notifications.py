"""Customers' emails and text messages, and webhooks."""

from datetime import datetime

from pydantic import BaseModel

from mallbots_mall.api.calls import Call, Page


class Notification(BaseModel):
    id: str
    order_id: str
    kind: str
    channel: str
    status: str
    detail: str | None
    noted_at: datetime
    ended_at: datetime | None


class Webhook(BaseModel):
    id: str
    url: str
    events: list[str]
    store_id: str | None
    last_error: str | None


class Secret(BaseModel):
    secret: str


class Delivery(BaseModel):
    id: str
    type: str
    status: str
    tries: int
    created_at: datetime
    last_error: str | None


def of_order(order_id: str) -> Call[Page[Notification]]:
    query = {"order_id": order_id}
    return Call(Page[Notification], "notifications", "GET /notifications", query=query)


def failed() -> Call[Page[Notification]]:
    query = {"status": "failed"}
    return Call(Page[Notification], "notifications", "GET /notifications", query=query)


def resend(id_: str) -> Call[None]:
    return Call(None, "notifications", "POST /notifications/{}/resend", id_)


def dismiss(id_: str) -> Call[None]:
    return Call(None, "notifications", "POST /notifications/{}/dismiss", id_)


def webhooks() -> Call[Page[Webhook]]:
    return Call(Page[Webhook], "notifications", "GET /webhooks")


def add_webhook(url: str, events: list[str], store_id: str | None) -> Call[Secret]:
    body = {"url": url, "events": events, "store_id": store_id}
    return Call(Secret, "notifications", "POST /webhooks", json=body)


def remove_webhook(id_: str) -> Call[None]:
    return Call(None, "notifications", "DELETE /webhooks/{}", id_)


def deliveries(webhook_id: str) -> Call[Page[Delivery]]:
    return Call(Page[Delivery], "notifications", "GET /webhooks/{}/deliveries", webhook_id)


def resend_delivery(webhook_id: str, id_: str) -> Call[None]:
    return Call(None, "notifications", "POST /webhooks/{}/deliveries/{}/resend", webhook_id, id_)
