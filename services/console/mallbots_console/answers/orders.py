"""What ordering and search answer."""

from datetime import datetime
from typing import Self

from pydantic import BaseModel, model_validator

from mallbots_mall.money import line_amount
from mallbots_mall.pickup import Slot as PickupSlot


class Substitute(BaseModel):
    name: str
    quantity: int


class OrderItem(BaseModel):
    store_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int | None = None
    picked: int | None = None
    picked_amount: int | None = None
    unit: str = "each"
    note: str | None = None
    substitute: Substitute | None = None

    @property
    def missing(self) -> int:
        """A piece that weighs a little less is not missing."""
        if self.picked is None:
            return 0
        brought = self.picked + (self.substitute.quantity if self.substitute else 0)
        return 0 if self.unit == "kg" and brought else self.quantity - brought

    @model_validator(mode="after")
    def _priced(self) -> Self:
        """A pod of release 0.1.0 answers with no amounts."""
        if self.amount is None:
            self.amount = line_amount(self.unit_price, self.quantity)
            if self.picked is not None:
                self.picked_amount = line_amount(self.unit_price, self.picked)
        return self


class PlacedItem(OrderItem):
    taken_off: int = 0


class Order(BaseModel):
    id: str
    code: str
    status: str
    items: list[OrderItem]
    total: int
    currency: str
    created_at: datetime
    reason: str | None = None
    reason_detail: str | None = None
    picked_total: int | None = None
    slot: PickupSlot | None = None
    shelf: str | None = None

    @property
    def has_ended(self) -> bool:
        return self.status in ("completed", "rejected", "cancelled")


class PlacedOrder(Order):
    items: list[PlacedItem]  # type: ignore[assignment]
    chilled: bool = False


class FoundItem(OrderItem):
    sku: str | None = None


class FoundOrder(Order):
    items: list[FoundItem]  # type: ignore[assignment]
    customer_name: str | None = None
    has_refunds: bool = False
    refunded: int | None = 0


class StoredEvent(BaseModel):
    type: str
    recorded_at: datetime
