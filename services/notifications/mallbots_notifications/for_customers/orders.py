"""An order as its emails show it. Operators' templates read these fields by name."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Substitute:
    name: str
    quantity: int
    amount: int


@dataclass(frozen=True)
class Item:
    name: str
    quantity: int
    picked: int | None
    # None in what release 0.1.0 stored. The email then shows the total alone.
    amount: int | None = None
    unit: str = "each"
    substitute: Substitute | None = None
    min_age: int | None = None


@dataclass(frozen=True)
class Order:
    code: str
    status: str
    reason: str | None
    reason_detail: str | None
    items: tuple[Item, ...]
    total: int
    picked_total: int | None
    currency: str
    version: int
    slot_id: str | None = None
