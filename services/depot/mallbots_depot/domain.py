"""Stock, and the shopping lists that reserve it.

A rule that moves stock returns the list together with the counts it changed, to be saved as one.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from mallbots_chassis.refusal import Invalid, NotFound, Refusal

MAX_ON_HAND = 1_000_000_000
_ORDER_IS_OFF = "The order is off."


class BelowReserved(Refusal):
    """The count would be less than what orders have reserved."""

    code = "below_reserved"


class OutOfStock(Refusal):
    """A line could not be reserved, so none was."""

    code = "out_of_stock"


class WrongState(Refusal):
    """The shopping list is not in a state that allows this, or is another bot's."""

    code = "wrong_state"


@dataclass(frozen=True)
class Stock:
    """A counted product; its id is the product's. A product with no count never runs out."""

    id: str
    on_hand: int = 0
    reserved: int = 0
    version: int = 0
    # How far a count has left it below what is reserved. Only a count can make this grow.
    short: int = 0
    counted_at: datetime | None = None

    @property
    def available(self) -> int:
        return max(0, self.on_hand - self.reserved)

    def accept_count(self, on_hand: int, as_of: datetime) -> "Stock":
        short = max(0, self.reserved - on_hand)
        return Stock(self.id, on_hand, self.reserved, self.version + 1, short, as_of)

    def count(self, on_hand: int, now: datetime) -> "Stock":
        if on_hand < self.reserved:
            raise BelowReserved(
                f"The count cannot be {on_hand}: orders have reserved {self.reserved}.",
                reserved=self.reserved,
            )
        if on_hand > MAX_ON_HAND:
            raise Invalid(("on_hand", f"a count is at most {MAX_ON_HAND:,}"))
        return self.accept_count(on_hand, now)

    def adjust(self, delta: int, now: datetime) -> "Stock":
        """A delivery is welcome even if it leaves the product short."""
        is_short_still = delta > 0 and self.on_hand + delta < self.reserved
        return (self.accept_count if is_short_still else self.count)(self.on_hand + delta, now)

    def pick(self, reserved: int, found: int) -> "Stock":
        """What was not found is not on the shelf either, unless a count has taken it off."""
        written_off = max(0, reserved - found - self.short)
        return self.move(on_hand=-min(found + written_off, self.on_hand), reserved=-reserved)

    def move(self, *, on_hand: int = 0, reserved: int = 0) -> "Stock":
        on_hand, reserved = self.on_hand + on_hand, self.reserved + reserved
        short = min(self.short, max(0, reserved - on_hand))
        return Stock(self.id, on_hand, reserved, self.version + 1, short, self.counted_at)


Shelves = Mapping[str, Stock]


class Level(StrEnum):
    """All that the public is told of a count."""

    IN_STOCK = "in_stock"
    LOW = "low"
    OUT = "out"


def level_of(stock: Stock | None, low: int) -> Level:
    if stock is None or stock.available > low:
        return Level.IN_STOCK
    return Level.LOW if stock.available > 0 else Level.OUT


class Status(StrEnum):
    PENDING = "pending"
    AVAILABLE = "available"
    ASSIGNED = "assigned"
    COMPLETED = "completed"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class Line:
    """Two lines may be of one product."""

    line_id: str
    product_id: str
    store_id: str
    name: str
    quantity: int
    # What it really took from the count: nothing, if the product was not counted at the time.
    reserved: int = 0
    # How many the picker has put in the trolley, and when.
    marked: int | None = None
    marked_at: datetime | None = None


@dataclass(frozen=True)
class Stop:
    """A store that the picker visits."""

    id: str
    name: str
    location: str


@dataclass(frozen=True)
class ShoppingList:
    """Its id is its order's.

    One with a `refusal` has no lines. It is there so that its order gets the same answer for ever.
    """

    id: str
    status: Status
    created_at: datetime
    lines: tuple[Line, ...] = ()
    stores: tuple[Stop, ...] = ()
    refusal: str | None = None
    bot_id: str | None = None
    was_picked: bool = False
    # By line id.
    missing: Mapping[str, int] = field(default_factory=dict)
    due_at: datetime | None = None
    version: int = 1
    published_bot_id: str | None = None
    completed_at: datetime | None = None
    # Until then its goods are in a bag, and a till still has them as unsold.
    collected_at: datetime | None = None

    @property
    def was_out_of_stock(self) -> bool:
        return self.refusal not in (None, _ORDER_IS_OFF)

    def picked(self, line: Line) -> int | None:
        return line.quantity - self.missing.get(line.line_id, 0) if self.was_picked else None

    def mark(self, bot_id: str, line_id: str, picked: int, now: datetime) -> "ShoppingList":
        self._must_be_with(bot_id)
        line = next((line for line in self.lines if line.line_id == line_id), None)
        if line is None:
            raise NotFound("line", line_id)
        if picked > line.quantity:
            raise Invalid(("picked", f"the list has {line.quantity} of {line_id}, not {picked}"))
        marked = line if line.marked == picked else replace(line, marked=picked, marked_at=now)
        return replace(self, lines=tuple(marked if each is line else each for each in self.lines))

    def release(self, bot_id: str) -> "ShoppingList":
        """Its marks stay, since the goods stay in the trolley for the next picker."""
        if self.status is Status.AVAILABLE:
            return self
        self._must_be_with(bot_id)
        return self.end_lease()

    def make_available(self) -> "ShoppingList":
        return self._become(Status.AVAILABLE) if self.status is Status.PENDING else self

    def assign(
        self, bot_id: str, lease_ends: datetime, published_as: str | None = None
    ) -> "ShoppingList":
        """Assigning it to the bot that has it renews the lease."""
        if self.status is not Status.AVAILABLE:
            self._must_be_with(bot_id)
            published_as = self.published_bot_id
        assigned = self._become(Status.ASSIGNED)
        return replace(assigned, bot_id=bot_id, published_bot_id=published_as, due_at=lease_ends)

    def end_lease(self) -> "ShoppingList":
        return replace(self._become(Status.AVAILABLE), bot_id=None, published_bot_id=None)

    def missing_by_line(
        self, of_lines: Mapping[str, int], of_products: Mapping[str, int]
    ) -> dict[str, int]:
        """What is missing of a product comes off its last lines first."""
        missing, left = Counter(of_lines), Counter(of_products)
        for line in reversed(self.lines):
            share = min(left[line.product_id], max(line.quantity - missing[line.line_id], 0))
            missing[line.line_id] += share
            left[line.product_id] -= share
        for product_id, too_many in (+left).items():
            asked = of_products[product_id]
            raise _not_on_the_list(product_id, asked - too_many, asked)
        return dict(+missing)

    def complete(
        self, bot_id: str, named: Mapping[str, int], shelves: Shelves, now: datetime
    ) -> "Outcome":
        """A line that is neither marked nor `named` as missing was found."""
        unmarked = {x.line_id: x.quantity - x.marked for x in self.lines if x.marked is not None}
        missing = {line_id: units for line_id, units in (unmarked | dict(named)).items() if units}
        if self.status is Status.COMPLETED and (self.bot_id, self.missing) == (bot_id, missing):
            return self, []
        self._must_be_with(bot_id)
        ordered = {line.line_id: line.quantity for line in self.lines}
        for line_id, quantity in missing.items():
            if quantity > ordered.get(line_id, 0):
                raise _not_on_the_list(line_id, ordered.get(line_id, 0), quantity)
        done = replace(
            self._become(Status.COMPLETED), was_picked=True, missing=missing, completed_at=now
        )
        found = done.found
        return done, [shelves[id_].pick(units, found[id_]) for id_, units in self.reserved.items()]

    def cancel(self, shelves: Shelves) -> "Outcome":
        if self.status is Status.CANCELLED:
            return self, []
        if self.was_picked:
            returned = [shelves[id_].move(on_hand=units) for id_, units in self.found.items()]
        else:
            returned = [shelves[id_].move(reserved=-units) for id_, units in self.reserved.items()]
        return self._become(Status.CANCELLED), returned

    @property
    def counted_lines(self) -> list[Line]:
        return [line for line in self.lines if line.reserved]

    @property
    def counted_products(self) -> list[str]:
        """Those whose counts `complete` and `cancel` need."""
        return list(self.reserved)

    @property
    def found(self) -> Mapping[str, int]:
        return _by_product(self.counted_lines, lambda line: self.picked(line) or 0)

    @property
    def reserved(self) -> Mapping[str, int]:
        return _by_product(self.counted_lines, lambda line: line.reserved)

    def _become(self, status: Status) -> "ShoppingList":
        return replace(self, status=status, due_at=None, version=self.version + 1)

    def _must_be_with(self, bot_id: str) -> None:
        if self.status is not Status.ASSIGNED:
            raise WrongState(f"The shopping list is {self.status}.")
        if self.bot_id != bot_id:
            raise WrongState(f"The shopping list is assigned to {self.bot_id}.")


Outcome = tuple[ShoppingList, list[Stock]]


def create_list(
    known: ShoppingList | None,
    order_id: str,
    lines: Sequence[Line],
    stores: Sequence[Stop],
    shelves: Shelves,
    now: datetime,
) -> Outcome:
    """Reserve every line or none. An order that has had its answer gets it again."""
    if known is not None:
        return known, []
    counted = [line for line in lines if line.product_id in shelves]
    wanted = _by_product(counted, lambda line: line.quantity)
    names = {line.product_id: line.name for line in counted}
    if short := [names[id_] for id_, units in wanted.items() if units > shelves[id_].available]:
        more = f" and {len(short) - 3} more" if len(short) > 3 else ""
        refusal = f"Not enough in stock: {', '.join(short[:3])}{more}."
        return ShoppingList(order_id, Status.CANCELLED, now, refusal=refusal), []
    reserving = tuple(
        replace(line, reserved=line.quantity if line.product_id in shelves else 0) for line in lines
    )
    return (
        ShoppingList(order_id, Status.PENDING, now, reserving, tuple(stores)),
        [shelves[id_].move(reserved=units) for id_, units in wanted.items()],
    )


def cancel_list(
    known: ShoppingList | None, order_id: str, shelves: Shelves, now: datetime
) -> Outcome:
    """A cancel that has overtaken its list leaves a tombstone, which refuses the list later."""
    if known is None:
        return ShoppingList(order_id, Status.CANCELLED, now, refusal=_ORDER_IS_OFF), []
    return known.cancel(shelves)


def _by_product(lines: Iterable[Line], units: Callable[[Line], int]) -> Mapping[str, int]:
    """A count moves once for all its lines: of two moves from one count, only the last is saved."""
    sums: Counter[str] = Counter()
    for line in lines:
        sums[line.product_id] += units(line)
    return sums


def _not_on_the_list(id_: str, listed: int, missing: int) -> Invalid:
    return Invalid(("missing", f"the list has {listed} of {id_}, not {missing}"))
