"""What ordering sends and reads."""

from datetime import datetime

from pydantic import BaseModel, NonNegativeInt, PositiveInt

from mallbots_chassis.messages import Command, Event
from mallbots_ordering.domain import Item, Stop


class OrderEvent(Event):
    """An order as it now stands."""

    topic = "mallbots.ordering.events"
    type = "mallbots.order.*.v1"
    happenings = ("created", "approved", "rejected", "ready", "completed", "cancelled")

    code: str
    customer_id: str
    payment_id: str | None
    status: str
    reason: str | None
    reason_detail: str | None
    items: tuple[Item, ...]
    stores: tuple[Stop, ...]
    total: int
    picked_total: int | None
    currency: str
    created_at: datetime
    version: int


class ApproveOrder(Command):
    topic = "mallbots.ordering.commands"
    type = "mallbots.ordering.approve-order.v1"

    order_id: str


class RejectOrder(Command):
    topic = "mallbots.ordering.commands"
    type = "mallbots.ordering.reject-order.v1"

    order_id: str
    reason: str
    reason_detail: str | None = None


class BasketItem(BaseModel):
    product_id: str
    store_id: str
    name: str
    unit_price: NonNegativeInt
    quantity: PositiveInt


class BasketStore(BaseModel):
    id: str
    name: str
    location: str
    version: int


class BasketCheckedOut(Event):
    topic = "mallbots.baskets.events"
    type = "mallbots.basket.checked-out.v1"

    customer_id: str
    payment_id: str | None
    items: list[BasketItem]
    stores: list[BasketStore]
    currency: str


class PickedItem(BaseModel):
    product_id: str
    picked: int


class ShoppingListCompleted(Event):
    topic = "mallbots.depot.events"
    type = "mallbots.shopping-list.completed.v1"

    items: list[PickedItem]


class InvoicePaid(Event):
    topic = "mallbots.payments.events"
    type = "mallbots.invoice.paid.v1"


class InvoiceCancelled(Event):
    topic = "mallbots.payments.events"
    type = "mallbots.invoice.cancelled.v1"

    reason: str


class ProductChanged(Event):
    topic = "mallbots.stores.events"
    type = "mallbots.product.*.v1"

    store_id: str
    name: str
    price: int
    currency: str
    removed: bool
    version: int


class StoreChanged(Event):
    topic = "mallbots.stores.events"
    type = "mallbots.store.*.v1"

    name: str
    location: str
    participating: bool
    version: int
