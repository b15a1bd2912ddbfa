"""What notifications reads. It sends no messages."""

from datetime import datetime

from mallbots_chassis.messages import Event
from mallbots_notifications.domain import Item


class OrderNews(Event):
    topic = "mallbots.ordering.events"

    code: str
    customer_id: str
    status: str
    reason: str | None
    reason_detail: str | None
    items: tuple[Item, ...]
    total: int
    picked_total: int | None
    currency: str
    created_at: datetime
    version: int


class OrderApproved(OrderNews):
    type = "mallbots.order.approved.v1"


class OrderReady(OrderNews):
    type = "mallbots.order.ready.v1"


class OrderRejected(OrderNews):
    type = "mallbots.order.rejected.v1"


class OrderCancelled(OrderNews):
    type = "mallbots.order.cancelled.v1"


class RefundSucceeded(Event):
    topic = "mallbots.payments.events"
    type = "mallbots.refund.succeeded.v1"

    order_id: str
    customer_id: str
    amount: int
    created_at: datetime


class CustomerChanged(Event):
    topic = "mallbots.customers.events"
    type = "mallbots.customer.*.v1"

    name: str | None
    email: str | None
    phone: str | None
    version: int
