"""What search reads. It sends nothing."""

from datetime import datetime

from pydantic import Field

from mallbots_chassis.messages import Event
from mallbots_search.domain import Order
from mallbots_search.lines import OrderedItem

NOTES_ERASED = "mallbots.order.notes-erased.v1"


class OrderChanged(Event):
    topic = "mallbots.ordering.events"
    type = "mallbots.order.*.v1"

    code: str
    customer_id: str
    status: str
    reason: str | None
    reason_detail: str | None
    items: tuple[OrderedItem, ...]
    total: int
    picked_total: int | None
    currency: str
    created_at: datetime
    version: int
    slot_id: str | None = None
    shelf: str | None = None

    def order(self) -> Order:
        return Order(
            id=self.id,
            code=self.code,
            customer_id=self.customer_id,
            status=self.status,
            reason=self.reason,
            reason_detail=self.reason_detail,
            items=tuple(each.item() for each in self.items),
            total=self.total,
            picked_total=self.picked_total,
            currency=self.currency,
            created_at=self.created_at,
            version=self.version,
            slot_id=self.slot_id,
            shelf=self.shelf,
        )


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
    members: dict[str, str] = Field({})


class ProductChanged(Event):
    topic = "mallbots.stores.events"
    type = "mallbots.product.*.v1"

    sku: str
    version: int


class RefundChanged(Event):
    topic = "mallbots.payments.events"
    type = "mallbots.refund.*.v1"

    order_id: str
    amount: int
    status: str
    version: int
