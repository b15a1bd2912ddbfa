"""What search reads. It sends nothing."""

from datetime import datetime

from mallbots_chassis.messages import Event
from mallbots_search.domain import Item


class OrderChanged(Event):
    topic = "mallbots.ordering.events"
    type = "mallbots.order.*.v1"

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


class CustomerChanged(Event):
    topic = "mallbots.customers.events"
    type = "mallbots.customer.*.v1"

    name: str | None
    version: int


class StoreChanged(Event):
    topic = "mallbots.stores.events"
    type = "mallbots.store.*.v1"

    name: str
    owner_id: str | None
    version: int
