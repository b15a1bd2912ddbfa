"""What search knows."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Substitute:
    product_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int


@dataclass(frozen=True)
class Terms:
    unit: str = "each"
    note: str | None = None


@dataclass(frozen=True)
class Line:
    """What search reads of an order's line, and stores as it is."""

    line_id: str
    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int
    picked: int | None
    picked_amount: int | None
    terms: Terms = Terms()
    substitute: Substitute | None = None


@dataclass(frozen=True)
class Order:
    id: str
    code: str
    customer_id: str
    status: str
    reason: str | None
    reason_detail: str | None
    items: tuple[Line, ...]
    total: int
    picked_total: int | None
    currency: str
    created_at: datetime
    version: int
    slot_id: str | None = None
    shelf: str | None = None


@dataclass(frozen=True)
class Customer:
    id: str
    name: str | None
    folded_name: str
    version: int


@dataclass(frozen=True)
class StoreCopy:
    id: str
    name: str
    owner_id: str | None
    version: int
    members: dict[str, str]


@dataclass(frozen=True)
class SkuCopy:
    id: str
    sku: str
    version: int


@dataclass(frozen=True)
class Refund:
    id: str
    order_id: str
    amount: int
    status: str
    version: int
