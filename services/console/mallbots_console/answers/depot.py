"""What depot answers."""

from datetime import date, datetime

from pydantic import AliasChoices, BaseModel, Field

from mallbots_mall.pickup import Slot as PickupSlot


class Availability(BaseModel):
    product_id: str
    level: str


class Stock(BaseModel):
    on_hand: int
    reserved: int


class CountedSku(BaseModel):
    sku: str
    outcome: str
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


class ListedSubstitute(BaseModel):
    product_id: str
    name: str
    quantity: int
    perishable: bool


class ListedItem(BaseModel):
    # A pod of release 0.1.0 knows a line by its product.
    line_id: str = Field(validation_alias=AliasChoices("line_id", "product_id"))
    product_id: str
    name: str
    quantity: int
    picked: int | None = None
    still_looking: bool = False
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
