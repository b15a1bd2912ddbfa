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
