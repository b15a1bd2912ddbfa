"""A basket, folded from its events. It costs today's prices until it is checked out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import assert_never

from mallbots_chassis.refusal import Invalid, Refusal
from mallbots_mall.catalogue import Store
from mallbots_mall.lines import PricedLine
from mallbots_mall.pricing import MAX_LINES, MAX_QUANTITY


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
    """A basket has one for each product."""

    product_id: str
    # As it was when it was put in, so that the line has a name after its product has gone.
    name: str
    quantity: int
    substitutes: bool = False
    note: str | None = None
    # Never charged: it only shows that the price has changed. Release 0.2.0 did not keep it.
    price_when_added: int | None = None

    def plus(self, other: "Line") -> "Line":
        """Both lines of a product as one. It keeps its own note, if it has one."""
        return replace(
            self,
            quantity=min(self.quantity + other.quantity, MAX_QUANTITY),
            substitutes=self.substitutes and other.substitutes,
            note=self.note or other.note,
        )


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
    items: tuple[PricedLine, ...]
    stores: tuple[Store, ...]
    currency: str
    release_on_rejection: bool
    slot_id: str | None = None
    # By product id, the version at which it was priced.
    product_versions: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Deleted:
    pass


@dataclass(frozen=True)
class Expired:
    pass


BasketChange = LineSet | LineRemoved | CheckedOut | Deleted | Expired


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
        """Add them to the lines that the basket has."""
        self.must_be_open()
        held = {line.product_id: line for line in self.lines}
        if len(held.keys() | {line.product_id for line in lines}) > MAX_LINES:
            raise Invalid(("items", f"a basket has at most {MAX_LINES:,} lines"))
        sums = [held[new.product_id].plus(new) if new.product_id in held else new for new in lines]
        return [LineSet(line, expires_at) for line in sums]

    def must_be_ready_to_check_out(self, version: int | None) -> None:
        self.must_be_open()
        if version not in (None, self.version):
            raise BasketChanged("The basket has changed since it was read.", version=self.version)
        if not self.lines:
            raise Invalid(("items", "the basket is empty"))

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


def evolve(basket: Basket, event: BasketChange) -> Basket:
    basket = _apply(basket, event)
    # The expiry lasts for as long as the basket is open, whatever else happens to it.
    return basket if basket.status is Status.OPEN else replace(basket, due_at=None)


def _apply(basket: Basket, event: BasketChange) -> Basket:
    match event:
        case LineSet(line, due_at):
            lines = {each.product_id: each for each in (*basket.lines, line)}
            return replace(basket, lines=tuple(lines.values()), due_at=due_at)
        case LineRemoved(product_id, due_at):
            kept = tuple(each for each in basket.lines if each.product_id != product_id)
            return replace(basket, lines=kept, due_at=due_at)
        case CheckedOut():
            # The customer has agreed to these, so lines that are put back are compared with them.
            paid = {item.product_id: item.unit_price for item in event.items}
            kept = tuple(replace(x, price_when_added=paid.get(x.product_id)) for x in basket.lines)
            return replace(basket, lines=kept, status=Status.CHECKED_OUT, checkout=event)
        case Deleted():
            return replace(basket, status=Status.DELETED)
        case Expired():
            return replace(basket, status=Status.EXPIRED)
        case _:
            assert_never(event)
