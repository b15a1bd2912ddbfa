"""Placing, reading and cancelling orders."""

from collections.abc import Mapping
from datetime import datetime

from pydantic import BaseModel

from mallbots_mall.api.calls import Call, Page
from mallbots_mall.pickup import Slot


class Substitute(BaseModel):
    name: str
    quantity: int
    amount: int


class Item(BaseModel):
    """What both ordering and search say of a line."""

    line_id: str
    store_id: str
    name: str
    unit: str
    unit_price: int
    quantity: int
    amount: int
    picked: int | None
    picked_amount: int | None
    note: str | None
    substitute: Substitute | None
    taken_off: int

    @property
    def found(self) -> int:
        """How many the picker brought, with any substitute."""
        other = self.substitute.quantity if self.substitute else 0
        return (self.picked or 0) + other + self.taken_off

    @property
    def missing(self) -> int:
        """How many were not found. A piece that weighs a little less is not missing."""
        if self.picked is None:
            return 0
        return 0 if self.unit == "kg" and self.found else self.quantity - self.found


class OrderSummary(BaseModel):
    id: str
    code: str
    status: str
    reason: str | None
    reason_detail: str | None
    total: int
    picked_total: int | None
    currency: str
    created_at: datetime

    @property
    def is_off(self) -> bool:
        return self.status in ("rejected", "cancelled")

    @property
    def has_ended(self) -> bool:
        return self.status == "completed" or self.is_off

    @property
    def outcome(self) -> str:
        return ": ".join(filter(None, [self.status, self.reason, self.reason_detail]))


class Order(OrderSummary):
    items: list[Item]
    slot: Slot | None
    shelf: str | None
    chilled: bool


class Quote(BaseModel):
    hold_amount: int


class StoredEvent(BaseModel):
    type: str
    recorded_at: datetime


def quote(quantities: Mapping[str, int]) -> Call[Quote]:
    return Call(Quote, "ordering", "POST /orders/quote", json={"items": _items(quantities)})


def place_order(
    payment_id: str | None,
    quantities: Mapping[str, int],
    expected_total: int,
    *,
    customer_id: str | None = None,
    key: str | None = None,
) -> Call[OrderSummary]:
    body = {
        "payment_id": payment_id,
        "items": _items(quantities),
        "expected_total": expected_total,
        "customer_id": customer_id,
    }
    return Call(OrderSummary, "ordering", "POST /orders", json=body, key=key)


def order(id_: str) -> Call[Order]:
    return Call(Order, "ordering", "GET /orders/{}", id_)


def orders_with_code(code: str) -> Call[Page[Order]]:
    return Call(Page[Order], "ordering", "GET /orders", query={"code": code})


def cancel_order(id_: str) -> Call[OrderSummary]:
    return Call(OrderSummary, "ordering", "POST /orders/{}/cancel", id_)


def history(id_: str) -> Call[Page[StoredEvent]]:
    return Call(Page[StoredEvent], "ordering", "GET /orders/{}/history", id_)


def follow(id_: str, seen: int) -> Call[None]:
    """Server-sent events, from the version after `seen`."""
    headers = {"Last-Event-ID": str(seen)}
    return Call(None, "ordering", "GET /orders/{}/events", id_, headers=headers)


def _items(quantities: Mapping[str, int]) -> list[dict[str, object]]:
    return [{"product_id": product, "quantity": units} for product, units in quantities.items()]
