"""What the API answers. Each model holds only the fields that a command reads."""

from datetime import datetime
from typing import Generic, TypeVar

from pydantic import BaseModel

M = TypeVar("M", bound=BaseModel)


class Created(BaseModel):
    id: str


class Account(BaseModel):
    gross: int
    commission: int
    balance: int


class Store(BaseModel):
    id: str
    name: str


class Product(BaseModel):
    id: str
    store_id: str
    name: str
    price: int
    currency: str
    unit: str = "each"


class ImportedRow(BaseModel):
    row: int
    sku: str
    outcome: str
    product_id: str | None = None
    stock: int | None = None
    note: str | None = None
    tracked: bool = False


class CountedSku(BaseModel):
    sku: str
    outcome: str
    on_hand: int
    before: int | None = None


class Counted(BaseModel):
    short_orders: list[str]
    counts: list[CountedSku]


class Imported(BaseModel):
    created: int
    updated: int
    unchanged: int
    skipped: int
    layout: str
    ignored_columns: list[str]
    rows: list[ImportedRow]
    added_again: list[str] = []


class Stock(BaseModel):
    on_hand: int
    reserved: int
    available: int


class Basket(BaseModel):
    id: str
    total: int
    currency: str
    lacking: int = 0


class Accepted(BaseModel):
    order_id: str


class Payment(BaseModel):
    id: str
    status: str
    amount: int
    currency: str
    order_id: str | None = None


class Slot(BaseModel):
    id: str
    starts_at: datetime
    ends_at: datetime
    remaining: int


class Schedule(BaseModel):
    slot_minutes: int


class Quote(BaseModel):
    hold_amount: int


class OrderItem(BaseModel):
    name: str
    quantity: int
    picked: int | None = None
    picked_amount: int | None = None


class Order(BaseModel):
    id: str
    code: str
    status: str
    reason: str | None = None
    reason_detail: str | None = None
    items: list[OrderItem]
    total: int
    currency: str

    @property
    def ended(self) -> bool:
        return self.status in ("completed", "rejected", "cancelled")

    @property
    def outcome(self) -> str:
        return ": ".join(filter(None, [self.status, self.reason, self.reason_detail]))


class Stop(BaseModel):
    store_name: str
    location: str


class ShoppingList(BaseModel):
    status: str
    stops: list[Stop]


class ListedItem(BaseModel):
    product_id: str
    quantity: int
    line_id: str | None = None
    unit: str = "each"


class ClaimedStop(BaseModel):
    items: list[ListedItem]


class Claimed(BaseModel):
    id: str
    stops: list[ClaimedStop]


class Invoice(BaseModel):
    status: str
    amount: int
    waived: int
    currency: str

    @property
    def charged(self) -> int:
        return self.amount - self.waived if self.status == "paid" else 0


class WaitingBag(BaseModel):
    """An invoice that is paid, and whose goods are still at the counter."""

    id: str
    amount: int
    currency: str
    paid_at: datetime
    collect_by: datetime


class SagaEntry(BaseModel):
    at: datetime
    kind: str
    command: str | None = None
    detail: str | None = None


class Saga(BaseModel):
    id: str
    name: str
    order_id: str
    status: str
    stuck: bool
    awaiting: list[str]
    attempts: int
    reason: str | None = None
    last_error: str | None = None
    started_at: datetime
    history: list[SagaEntry]


class DeadLetter(BaseModel):
    id: str
    status: str
    topic: str
    headers: dict[str, str]
    value: str
    attempts: int
    error: str
    parked_at: datetime
    archive_reason: str | None = None


class Replayed(BaseModel):
    replayed: int


class OwedCall(BaseModel):
    id: str
    kind: str
    order_id: str | None = None
    tries: int
    last_error: str | None = None
    since: datetime
    next_try_at: datetime | None = None


class Discrepancy(BaseModel):
    id: str
    kind: str
    status: str
    order_id: str | None = None
    payment_id: str | None = None
    amount: int
    currency: str
    detail: str
    since: datetime
    resolved_by: str | None = None
    note: str | None = None


class Notification(BaseModel):
    id: str
    order_id: str
    kind: str
    channel: str
    status: str
    detail: str | None = None
    noted_at: datetime


class ServiceStatus(BaseModel):
    delivered_through: datetime | None


class Hold(BaseModel):
    since: datetime
    cause: str
    stage: str
    outcome: str | None


class Standing(BaseModel):
    checked: bool
    hold: Hold | None


class Finding(BaseModel):
    subject: str
    detail: str


class Page(BaseModel, Generic[M]):
    items: list[M]
    next_cursor: str | None


class Fault(BaseModel):
    message: str
    row: int | None = None


class Problem(BaseModel):
    code: str
    detail: str
    errors: list[Fault] = []
