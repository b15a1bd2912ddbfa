"""Stock, shopping lists and pickup slots."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from uuid import uuid4

from pydantic import BaseModel

from mallbots_mall.api.calls import Call, Page
from mallbots_mall.pickup import Slot


class Stock(BaseModel):
    on_hand: int
    reserved: int
    available: int


class ProductStock(Stock):
    product_id: str


class Availability(BaseModel):
    product_id: str
    level: str


class Shortage(BaseModel):
    product_id: str
    available: int


class Shortages(BaseModel):
    short: list[Shortage]


class CountedSku(BaseModel):
    sku: str
    outcome: str
    on_hand: int
    before: int | None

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
    order_id: str | None


def stock(product_id: str) -> Call[Stock]:
    return Call(Stock, "depot", "GET /stock/{}", product_id)


def stocks(ids: list[str]) -> Call[Page[ProductStock]]:
    return Call(Page[ProductStock], "depot", "GET /stock", query={"product_id": ids})


def set_stock(product_id: str, on_hand: int) -> Call[Stock]:
    return Call(Stock, "depot", "PUT /stock/{}", product_id, json={"on_hand": on_hand})


def availability(ids: list[str]) -> Call[Page[Availability]]:
    return Call(Page[Availability], "depot", "GET /stock/availability", query={"product_id": ids})


def check_stock(quantities: Mapping[str, int]) -> Call[Shortages]:
    items = [{"product_id": id_, "quantity": quantity} for id_, quantity in quantities.items()]
    return Call(Shortages, "depot", "POST /stock/check", json={"items": items})


def count(
    store_id: str,
    basis: str,
    by_sku: Mapping[str, int],
    *,
    as_of: datetime | None = None,
    only_uncounted: bool = False,
    dry_run: bool = False,
) -> Call[Counted]:
    body = {
        "store_id": store_id,
        "basis": basis,
        "counts": [{"sku": sku, "quantity": quantity} for sku, quantity in by_sku.items()],
        "as_of": as_of and as_of.isoformat(),
        "only_uncounted": only_uncounted,
        "dry_run": dry_run,
    }
    # One form may make several of these calls, so each has a key of its own.
    return Call(Counted, "depot", "POST /stock/counts", json=body, key=str(uuid4()))


def movements(product_id: str) -> Call[Page[Movement]]:
    return Call(Page[Movement], "depot", "GET /stock/{}/movements", product_id)


class ListedSubstitute(BaseModel):
    product_id: str
    name: str
    quantity: int
    perishable: bool


class ListedItem(BaseModel):
    line_id: str
    product_id: str
    name: str
    unit: str
    quantity: int
    picked: int | None
    still_looking: bool
    barcode: str | None
    perishable: bool
    substitutes: bool
    note: str | None
    substitute: ListedSubstitute | None


class StoreStop(BaseModel):
    """The lines of a shopping list that are picked in one store."""

    store_id: str
    store_name: str
    location: str
    scale_layouts: list[str]
    items: list[ListedItem]


class ShoppingList(BaseModel):
    id: str
    code: str
    status: str
    created_at: datetime
    stops: list[StoreStop]
    bot_id: str | None
    lease_ends_at: datetime | None
    slot: Slot | None
    shelf: str | None
    chilled: bool
    version: int

    @property
    def lines(self) -> list[ListedItem]:
        return [item for stop in self.stops for item in stop.items]

    def stop_of(self, line: ListedItem) -> StoreStop:
        return next(stop for stop in self.stops if line in stop.items)


@dataclass(frozen=True)
class Mark:
    """What is in the trolley for a line."""

    picked: int
    substitute_id: str | None = None
    substituted: int = 0
    still_looking: bool = False
    confirmed: bool = False


def shopping_lists(status: str) -> Call[Page[ShoppingList]]:
    query = {"status": status, "sort": "slot"}
    return Call(Page[ShoppingList], "depot", "GET /shopping-lists", query=query)


def shopping_list(id_: str) -> Call[ShoppingList]:
    return Call(ShoppingList, "depot", "GET /shopping-lists/{}", id_)


def claim(picker: str) -> Call[ShoppingList]:
    """The answer is empty if no list is waiting."""
    return Call(ShoppingList, "depot", "POST /shopping-lists/claim", json={"bot_id": picker})


def assign(id_: str, picker: str) -> Call[ShoppingList]:
    body = {"bot_id": picker}
    return Call(ShoppingList, "depot", "POST /shopping-lists/{}/assign", id_, json=body)


def mark(id_: str, picker: str, line_id: str, mark: Mark) -> Call[ShoppingList]:
    substitute = {"product_id": mark.substitute_id, "quantity": mark.substituted}
    body = {
        "bot_id": picker,
        "picked": mark.picked,
        "substitute": substitute if mark.substitute_id else None,
        "still_looking": mark.still_looking,
        "confirmed": mark.confirmed,
    }
    return Call(ShoppingList, "depot", "PUT /shopping-lists/{}/lines/{}", id_, line_id, json=body)


@dataclass(frozen=True)
class Scan:
    """A barcode, where it was scanned, and the weight that the picker gives if it has none."""

    barcode: str
    store_id: str | None = None
    grams: int | None = None


class Pack(BaseModel):
    line_id: str
    grams: int | None
    price: int | None
    doubts: list[str]
    version: int


class Scanned(BaseModel):
    line_id: str
    name: str
    unit: str
    quantity: int
    picked: int
    version: int


def pack(id_: str, scan: Scan) -> Call[Pack]:
    return Call(Pack, "depot", "GET /shopping-lists/{}/label", id_, query=vars(scan))


def scan(
    id_: str, picker: str, scan: Scan, *, confirmed: bool = False, seen_version: int | None = None
) -> Call[Scanned]:
    body = vars(scan) | {"bot_id": picker, "confirmed": confirmed, "expected_version": seen_version}
    return Call(Scanned, "depot", "POST /shopping-lists/{}/scans", id_, json=body)


def release_list(id_: str, picker: str) -> Call[None]:
    return Call(None, "depot", "POST /shopping-lists/{}/release", id_, json={"bot_id": picker})


def complete(
    id_: str,
    picker: str,
    missing: Mapping[str, int] | None = None,
    shelf: str | None = None,
    chilled: bool | None = None,
    seen_version: int | None = None,
) -> Call[None]:
    """`missing` has the units that were not found, by product."""
    lines = [{"product_id": product, "quantity": n} for product, n in (missing or {}).items()]
    body = {
        "bot_id": picker,
        "missing": lines or None,
        "shelf": shelf,
        "chilled": chilled,
        "expected_version": seen_version,
    }
    return Call(None, "depot", "POST /shopping-lists/{}/complete", id_, json=body)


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


def slots() -> Call[Page[OfferedSlot]]:
    return Call(Page[OfferedSlot], "depot", "GET /pickup/slots")


def schedule() -> Call[Schedule]:
    return Call(Schedule, "depot", "GET /pickup/schedule")


def set_schedule(version: int | None = None, **schedule: object) -> Call[None]:
    return Call(None, "depot", "PUT /pickup/schedule", json=schedule, version=version)
