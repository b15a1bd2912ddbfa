"""What search knows."""

from dataclasses import dataclass
from datetime import datetime

from mallbots_search.lines import Item


@dataclass(frozen=True)
class Order:
    id: str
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
    # A pod of release 0.1.0 raises `version` and leaves the members, who may be gone by then.
    members_version: int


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
