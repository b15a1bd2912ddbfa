"""What the API answers. Each model holds only the fields that a page uses."""

from datetime import date, datetime
from typing import Generic, Self, TypeVar

from pydantic import AliasChoices, BaseModel, Field, model_validator

from mallbots_chassis.money import line_amount
from mallbots_chassis.pickup import Slot as PickupSlot

M = TypeVar("M", bound=BaseModel)


class Page(BaseModel, Generic[M]):
    items: list[M]
    next_cursor: str | None = None


class Fault(BaseModel):
    message: str
    row: int | None = None
    field: str | None = None


class Problem(BaseModel):
    code: str
    detail: str
    errors: list[Fault] = []


class Customer(BaseModel):
    name: str | None = None
    email: str | None = None
    phone: str | None = None


class Account(Customer):
    enabled: bool = True


class Store(BaseModel):
    id: str
    name: str
    location: str
    participating: bool


class OwnStore(Store):
    version: int
    # A pod of release 0.1.0 answers with none of these.
    role: str = "owner"
    owner: str | None = None
    email: str | None = None
    legal_name: str | None = None
    address: str | None = None
    tax_number: str | None = None
    payout_account: str | None = None
    commission_rate: int | None = None

    @property
    def is_manager(self) -> bool:
        return self.role in ("owner", "manager")


class Member(BaseModel):
    subject: str
    role: str


class OldPrice(BaseModel):
    name: str
    currency: str
    price: int


class Product(BaseModel):
    id: str
    store_id: str
    sku: str
    name: str
    price: int
    currency: str
    version: int
    description: str | None = None
    # A pod of release 0.1.0 answers with none of these.
    category: str | None = None
    images: list[str] = []
    group: str | None = None
    options: dict[str, str] = {}
    unit: str = "each"
    tax_rate: int = 0
    barcode: str | None = None
    min_age: int | None = None
    perishable: bool = False
    substitutable: bool = True
    on_sale: bool = True


class Variants(BaseModel):
    title: str
    ids: list[str]
    lowest_price: int
    highest_price: int


class FoundProduct(Product):
    variants: Variants | None = None


class Presentation(BaseModel):
    description: str | None
    category: str | None
    images: list[str]
    group: str | None
    options: dict[str, str]


class Category(BaseModel):
    name: str


class Availability(BaseModel):
    product_id: str
    level: str


class ImportedRow(BaseModel):
    row: int
    sku: str
    name: str
    outcome: str
    price: int | None = None
    product_id: str | None = None
    stock: int | None = None
    note: str | None = None
    tracked: bool = False
    old_price: int | None = None


class Imported(BaseModel):
    created: int
    updated: int
    unchanged: int
    skipped: int
    currency: str
    ignored_columns: list[str]
    rows: list[ImportedRow]


class Stock(BaseModel):
    on_hand: int
    reserved: int


class CountedSku(BaseModel):
    sku: str
    on_hand: int
    before: int | None = None

    @property
    def changes(self) -> bool:
        return self.before != self.on_hand


class Counted(BaseModel):
    short_orders: list[str]
    counts: list[CountedSku]


class Movement(BaseModel):
    made_at: datetime
    delta: int
    reason: str
    order_id: str | None = None


class BasketItem(BaseModel):
    product_id: str
    name: str
    quantity: int
    available: bool
    store_id: str | None = None
    unit_price: int | None = None
    amount: int | None = None
    unit: str = "each"
    substitutes: bool = False
    substitutable: bool = False
    note: str | None = None
    min_age: int | None = None

    @model_validator(mode="after")
    def _priced(self) -> Self:
        """A pod of release 0.1.0 answers with no amount."""
        if self.amount is None and self.unit_price is not None:
            self.amount = line_amount(self.unit_price, self.quantity)
        return self


class Started(BaseModel):
    id: str


class Basket(Started):
    status: str
    items: list[BasketItem]
    total: int
    currency: str
    version: int
    hold_amount: int = Field(default_factory=lambda basket: basket["total"])


class Accepted(BaseModel):
    order_id: str


class Payment(BaseModel):
    id: str
    status: str
    client_secret: str | None = None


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


class ListedSubstitute(BaseModel):
    product_id: str
    name: str
    quantity: int
    perishable: bool


class ListedItem(BaseModel):
    # A pod of release 0.1.0 knows a line by its product.
    line_id: str = Field(validation_alias=AliasChoices("line_id", "product_id"))
    name: str
    quantity: int
    picked: int | None = None
    unit: str = "each"
    barcode: str | None = None
    perishable: bool = False
    substitutes: bool = False
    note: str | None = None
    substitute: ListedSubstitute | None = None


class Stop(BaseModel):
    store_id: str
    store_name: str
    location: str
    items: list[ListedItem]


class ShoppingList(BaseModel):
    id: str
    status: str
    created_at: datetime
    stops: list[Stop]
    bot_id: str | None = None
    lease_ends_at: datetime | None = None
    code: str = ""
    slot: PickupSlot | None = None
    shelf: str | None = None
    chilled: bool = False

    @property
    def lines(self) -> list[ListedItem]:
        return [item for stop in self.stops for item in stop.items]


class OfferedSlot(BaseModel):
    id: str
    starts_at: datetime
    ends_at: datetime
    remaining: int


class Schedule(BaseModel):
    hours: dict[str, list[tuple[str, str]]]
    closed_dates: list[date]
    slot_minutes: int
    capacity: int
    lead_minutes: int
    place: str | None
    stranded_orders: list[str]
    version: int


class InvoiceLine(BaseModel):
    line_id: str
    store_id: str
    name: str
    quantity: int
    amount: int
    unit: str
    min_age: int | None
    stands_in_for: str | None
    returned: int = 0


class HandOver(BaseModel):
    staff_id: str
    age_checked: bool
    reference: str | None


class Invoice(BaseModel):
    status: str
    amount: int
    waived: int
    refunded: int
    currency: str
    collect_by: datetime
    disputed: int = 0
    dispute_status: str | None = None
    below_minimum: bool = False
    lines: list[InvoiceLine] = []
    reason: str | None = None
    min_age: int | None = None
    needs_card: bool = False
    paid_at: datetime | None = None
    hand_over: HandOver | None = None
    collected_by: str | None = None

    @property
    def not_charged(self) -> int:
        return self.amount if self.below_minimum else self.waived


class Refund(BaseModel):
    status: str
    amount: int
    reason: str
    created_at: datetime
    made_by: str | None = None
    restock: bool = False


class Discrepancy(BaseModel):
    id: str
    kind: str
    amount: int
    currency: str
    detail: str
    since: datetime
    order_id: str | None = None


class Notification(BaseModel):
    id: str
    order_id: str
    kind: str
    channel: str
    status: str
    detail: str | None = None
    noted_at: datetime
    ended_at: datetime | None = None


class SagaEntry(BaseModel):
    at: datetime
    kind: str
    compensation: bool
    command: str | None = None
    service: str | None = None
    detail: str | None = None


class Saga(BaseModel):
    id: str
    name: str
    order_id: str
    status: str
    stuck: bool
    awaiting: list[str]
    attempts: int
    started_at: datetime
    history: list[SagaEntry]


class Interval(BaseModel):
    start: datetime
    approved: int
    turned_back: int
    waiting: int
    p50: float | None = None
    p95: float | None = None


class Activity(BaseModel):
    interval_seconds: int
    intervals: list[Interval]
    stuck: int = 0


class Slot(BaseModel):
    active: bool
    wal_status: str | None = None


class ServiceStatus(BaseModel):
    parked: int
    dead_letters: int
    lag: int | None = None
    delivered_through: datetime | None = None
    delivery_delay: float | None = None
    slot: Slot | None = None
    on_hold: str | None = None


class DeadLetter(BaseModel):
    id: str
    topic: str
    headers: dict[str, str]
    value: str
    attempts: int
    error: str
    parked_at: datetime
    status: str
    archive_reason: str | None = None


class Webhook(BaseModel):
    id: str
    url: str
    events: list[str]
    store_id: str | None = None
    last_error: str | None = None


class Secret(BaseModel):
    secret: str


class Delivery(BaseModel):
    id: str
    type: str
    status: str
    tries: int
    created_at: datetime
    last_error: str | None = None


class OwedCall(BaseModel):
    id: str
    kind: str
    tries: int
    since: datetime
    order_id: str | None = None
    last_error: str | None = None
