"""A basket, folded from its events. It holds no prices until it is checked out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import assert_never

from mallbots_chassis.refusal import Invalid, Refusal
from mallbots_mall.money import line_amount

MAX_LINES = 2000
MAX_QUANTITY = 1_000_000


class Closed(Refusal):
    """The basket is checked out, deleted or expired. Reopen it to get its lines in a new one."""

    code = "basket_closed"


class BasketChanged(Refusal):
    """The basket is no longer at `expected_version`. `version` is where it is now."""

    code = "basket_changed"


class Status(StrEnum):
    OPEN = "open"
    CHECKED_OUT = "checked_out"
    DELETED = "deleted"
    EXPIRED = "expired"


@dataclass(frozen=True)
class Line:
    product_id: str
    # As it was when it was put in, so that the line has a name after its product has gone.
    name: str
    quantity: int
    substitutes: bool = False
    note: str | None = None

    @property
    def line_id(self) -> str:
        """A basket has one line for each product."""
        return self.product_id


@dataclass(frozen=True)
class Terms:
    """How a line is sold: its product's terms, and what its customer has asked for."""

    unit: str = "each"
    tolerance: int = 0
    tax_rate: int = 0
    barcode: str | None = None
    min_age: int | None = None
    perishable: bool = False
    substitutes: bool = False
    note: str | None = None


PLAIN = Terms()


@dataclass(frozen=True)
class Item:
    """A line with its price."""

    line_id: str
    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int
    terms: Terms = PLAIN

    @property
    def most(self) -> int:
        """What it can cost once it is weighed."""
        return line_amount(self.unit_price, self.quantity, self.terms.unit, self.terms.tolerance)


@dataclass(frozen=True)
class Seller:
    """A store, as the catalogue has it."""

    id: str
    name: str
    location: str
    participating: bool
    version: int


@dataclass(frozen=True)
class Started:
    id: str
    customer_id: str
    lines: tuple[Line, ...]
    due_at: datetime


@dataclass(frozen=True)
class LineSet:
    line: Line
    due_at: datetime


@dataclass(frozen=True)
class LineRemoved:
    product_id: str
    due_at: datetime


@dataclass(frozen=True)
class CheckedOut:
    payment_id: str | None
    items: tuple[Item, ...]
    stores: tuple[Seller, ...]
    currency: str
    release_on_rejection: bool = False
    slot_id: str | None = None
    # By product id, the version at which it was priced.
    product_versions: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Deleted:
    pass


@dataclass(frozen=True)
class Expired:
    pass


BasketChange = Started | LineSet | LineRemoved | CheckedOut | Deleted | Expired


@dataclass(frozen=True)
class Basket:
    """The order that it becomes has the same id, so it can become only one."""

    id: str
    customer_id: str
    lines: tuple[Line, ...]
    due_at: datetime | None
    status: Status = Status.OPEN
    checkout: CheckedOut | None = None
    version: int = 1

    @property
    def product_ids(self) -> list[str]:
        return [line.product_id for line in self.lines]

    def line_of(self, product_id: str) -> Line | None:
        return next((line for line in self.lines if line.product_id == product_id), None)

    def set_line(self, line: Line, expires_at: datetime) -> list[BasketChange]:
        self.must_be_open()
        if len(self.lines) >= MAX_LINES and line.product_id not in self.product_ids:
            raise Invalid(("product_id", f"a basket has at most {MAX_LINES:,} lines"))
        return [] if line in self.lines else [LineSet(line, expires_at)]

    def add_lines(self, lines: tuple[Line, ...], expires_at: datetime) -> list[BasketChange]:
        """On top of what it holds."""
        self.must_be_open()
        held = {line.product_id: line.quantity for line in self.lines}
        if len(held.keys() | {line.product_id for line in lines}) > MAX_LINES:
            raise Invalid(("items", f"a basket has at most {MAX_LINES:,} lines"))
        sums = [(line, line.quantity + held.get(line.product_id, 0)) for line in lines]
        return [
            LineSet(replace(line, quantity=min(n, MAX_QUANTITY)), expires_at) for line, n in sums
        ]

    def must_be_at(self, version: int | None) -> None:
        self.must_be_open()
        if version not in (None, self.version):
            raise BasketChanged("The basket has changed since it was read.", version=self.version)

    def remove_line(self, product_id: str, expires_at: datetime) -> list[BasketChange]:
        self.must_be_open()
        return [LineRemoved(product_id, expires_at)] if product_id in self.product_ids else []

    def delete(self) -> list[BasketChange]:
        if self.status is Status.CHECKED_OUT:
            raise Closed(f"The basket is checked out. Cancel order {self.id} instead.")
        return [Deleted()] if self.status is Status.OPEN else []

    def must_be_open(self) -> None:
        if self.status is not Status.OPEN:
            raise Closed(f"The basket is {self.status.replace('_', ' ')}.")


def evolve(basket: Basket | None, event: BasketChange) -> Basket:
    if basket is None:
        return _begin(event)
    basket = replace(_apply(basket, event), version=basket.version + 1)
    # The expiry lasts for as long as the basket is open, whatever else happens to it.
    return basket if basket.status is Status.OPEN else replace(basket, due_at=None)


def _begin(event: BasketChange) -> Basket:
    if not isinstance(event, Started):
        raise ValueError(f"a basket cannot begin with {type(event).__name__}")
    return Basket(
        id=event.id, customer_id=event.customer_id, lines=event.lines, due_at=event.due_at
    )


def _apply(basket: Basket, event: BasketChange) -> Basket:
    match event:
        case LineSet(line, due_at):
            lines = {each.product_id: each for each in (*basket.lines, line)}
            return replace(basket, lines=tuple(lines.values()), due_at=due_at)
        case LineRemoved(product_id, due_at):
            kept = tuple(each for each in basket.lines if each.product_id != product_id)
            return replace(basket, lines=kept, due_at=due_at)
        case CheckedOut():
            return replace(basket, status=Status.CHECKED_OUT, checkout=event)
        case Deleted():
            return replace(basket, status=Status.DELETED)
        case Expired():
            return replace(basket, status=Status.EXPIRED)
        case Started():
            raise ValueError(f"basket {basket.id} was started twice")
        case _:
            assert_never(event)
