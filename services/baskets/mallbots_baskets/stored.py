"""The forms in which a basket's events are stored. A released form never changes."""

from dataclasses import dataclass, replace
from datetime import datetime

from mallbots_baskets import domain
from mallbots_baskets.domain import CheckedOut, Item, Line, LineSet, Seller, Started, Terms
from mallbots_chassis.storage.stored import Revised, Revision, Stored
from mallbots_mall.money import line_amount


@dataclass(frozen=True)
class LineV1:
    product_id: str
    name: str
    quantity: int

    @staticmethod
    def of(line: Line) -> "LineV1":
        return LineV1(product_id=line.product_id, name=line.name, quantity=line.quantity)

    def line(self) -> Line:
        return Line(product_id=self.product_id, name=self.name, quantity=self.quantity)


@dataclass(frozen=True)
class StartedV1:
    id: str
    customer_id: str
    lines: tuple[LineV1, ...]
    due_at: datetime

    @staticmethod
    def of(event: Started) -> "StartedV1":
        lines = tuple(map(LineV1.of, event.lines))
        return StartedV1(event.id, event.customer_id, lines, event.due_at)

    def event(self) -> Started:
        lines = tuple(each.line() for each in self.lines)
        return Started(self.id, self.customer_id, lines, self.due_at)


@dataclass(frozen=True)
class LineSetV1:
    line: LineV1
    due_at: datetime

    @staticmethod
    def of(event: LineSet) -> "LineSetV1":
        return LineSetV1(LineV1.of(event.line), event.due_at)

    def event(self) -> LineSet:
        return LineSet(self.line.line(), self.due_at)


@dataclass(frozen=True)
class SellerV1:
    id: str
    name: str
    location: str
    participating: bool
    version: int

    @staticmethod
    def of(seller: Seller) -> "SellerV1":
        return SellerV1(
            seller.id, seller.name, seller.location, seller.participating, seller.version
        )

    def seller(self) -> Seller:
        return Seller(self.id, self.name, self.location, self.participating, self.version)


@dataclass(frozen=True)
class ItemV1:
    """A line that is known by its product, and costs its price times its quantity."""

    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int

    @staticmethod
    def of(item: Item) -> "ItemV1":
        return ItemV1(
            product_id=item.product_id,
            store_id=item.store_id,
            name=item.name,
            unit_price=item.unit_price,
            quantity=item.quantity,
        )

    def item(self) -> Item:
        return Item(
            line_id=self.product_id,
            product_id=self.product_id,
            store_id=self.store_id,
            name=self.name,
            unit_price=self.unit_price,
            quantity=self.quantity,
            amount=line_amount(self.unit_price, self.quantity),
        )


@dataclass(frozen=True)
class CheckedOutV1:
    """As release 0.1.0 reads and writes it."""

    payment_id: str | None
    items: tuple[ItemV1, ...]
    stores: tuple[SellerV1, ...]
    currency: str

    @staticmethod
    def of(event: CheckedOut) -> "CheckedOutV1":
        return CheckedOutV1(
            payment_id=event.payment_id,
            items=tuple(map(ItemV1.of, event.items)),
            stores=tuple(map(SellerV1.of, event.stores)),
            currency=event.currency,
        )

    def event(self) -> CheckedOut:
        return CheckedOut(
            payment_id=self.payment_id,
            items=tuple(each.item() for each in self.items),
            stores=tuple(each.seller() for each in self.stores),
            currency=self.currency,
        )


@dataclass(frozen=True)
class ItemV2:
    line_id: str
    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int

    @staticmethod
    def of(item: Item) -> "ItemV2":
        return ItemV2(
            line_id=item.line_id,
            product_id=item.product_id,
            store_id=item.store_id,
            name=item.name,
            unit_price=item.unit_price,
            quantity=item.quantity,
            amount=item.amount,
        )

    def item(self) -> Item:
        return Item(
            line_id=self.line_id,
            product_id=self.product_id,
            store_id=self.store_id,
            name=self.name,
            unit_price=self.unit_price,
            quantity=self.quantity,
            amount=self.amount,
        )


@dataclass(frozen=True)
class CheckedOutV2:
    """Adds `release_on_rejection`, and each line's id and amount."""

    payment_id: str | None
    items: tuple[ItemV2, ...]
    stores: tuple[SellerV1, ...]
    currency: str
    release_on_rejection: bool

    @staticmethod
    def of(event: CheckedOut) -> "CheckedOutV2":
        return CheckedOutV2(
            payment_id=event.payment_id,
            items=tuple(map(ItemV2.of, event.items)),
            stores=tuple(map(SellerV1.of, event.stores)),
            currency=event.currency,
            release_on_rejection=event.release_on_rejection,
        )

    def event(self) -> CheckedOut:
        return CheckedOut(
            payment_id=self.payment_id,
            items=tuple(each.item() for each in self.items),
            stores=tuple(each.seller() for each in self.stores),
            currency=self.currency,
            release_on_rejection=self.release_on_rejection,
        )


@dataclass(frozen=True)
class LineV2(LineV1):
    substitutes: bool
    note: str | None

    @staticmethod
    def of(line: Line) -> "LineV2":
        return LineV2(line.product_id, line.name, line.quantity, line.substitutes, line.note)

    def line(self) -> Line:
        return replace(super().line(), substitutes=self.substitutes, note=self.note)


@dataclass(frozen=True)
class StartedV2(StartedV1):
    lines: tuple[LineV2, ...]

    @staticmethod
    def of(event: Started) -> "StartedV2":
        lines = tuple(map(LineV2.of, event.lines))
        return StartedV2(event.id, event.customer_id, lines, event.due_at)


@dataclass(frozen=True)
class LineSetV2(LineSetV1):
    line: LineV2

    @staticmethod
    def of(event: LineSet) -> "LineSetV2":
        return LineSetV2(LineV2.of(event.line), event.due_at)


@dataclass(frozen=True)
class ItemV3(ItemV2):
    terms: Terms

    @staticmethod
    def of(item: Item) -> "ItemV3":
        named = item.line_id, item.product_id, item.store_id, item.name
        return ItemV3(*named, item.unit_price, item.quantity, item.amount, item.terms)

    def item(self) -> Item:
        return replace(super().item(), terms=self.terms)


@dataclass(frozen=True)
class CheckedOutV3(CheckedOutV2):
    items: tuple[ItemV3, ...]
    slot_id: str | None

    @staticmethod
    def of(e: CheckedOut) -> "CheckedOutV3":
        goods = tuple(map(ItemV3.of, e.items)), tuple(map(SellerV1.of, e.stores))
        return CheckedOutV3(e.payment_id, *goods, e.currency, e.release_on_rejection, e.slot_id)

    def event(self) -> CheckedOut:
        return replace(super().event(), slot_id=self.slot_id)


@dataclass(frozen=True)
class CheckedOutV4(CheckedOutV3):
    product_versions: dict[str, int]

    @staticmethod
    def of(e: CheckedOut) -> "CheckedOutV4":
        return CheckedOutV4(**vars(CheckedOutV3.of(e)), product_versions=dict(e.product_versions))

    def event(self) -> CheckedOut:
        return replace(super().event(), product_versions=self.product_versions)


EVENTS: list[Stored] = [
    Revised(
        "started",
        Started,
        Revision(StartedV1, read=StartedV1.event, write=StartedV1.of),
        Revision(StartedV2, read=StartedV2.event, write=StartedV2.of),
    ),
    Revised(
        "line-set",
        LineSet,
        Revision(LineSetV1, read=LineSetV1.event, write=LineSetV1.of),
        Revision(LineSetV2, read=LineSetV2.event, write=LineSetV2.of),
    ),
    Stored("line-removed", domain.LineRemoved),
    Revised(
        "checked-out",
        CheckedOut,
        Revision(CheckedOutV1, read=CheckedOutV1.event, write=CheckedOutV1.of),
        Revision(CheckedOutV2, read=CheckedOutV2.event, write=CheckedOutV2.of),
        Revision(CheckedOutV3, read=CheckedOutV3.event, write=CheckedOutV3.of),
        Revision(CheckedOutV4, read=CheckedOutV4.event, write=CheckedOutV4.of),
    ),
    Stored("deleted", domain.Deleted),
    Stored("expired", domain.Expired),
]
