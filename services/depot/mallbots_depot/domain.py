"""Shopping lists, and the stock that they reserve.

A rule that moves stock returns the list together with the counts it changed, to be saved as one.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from mallbots_chassis.refusal import Invalid, NotFound, Refusal
from mallbots_depot.lines import Line as Line
from mallbots_depot.lines import Offer
from mallbots_depot.stock import MAX_ON_HAND as MAX_ON_HAND
from mallbots_depot.stock import BelowReserved as BelowReserved
from mallbots_depot.stock import Shelves as Shelves
from mallbots_depot.stock import Stock as Stock

_ORDER_IS_OFF = "The order is off."


class OutOfStock(Refusal):
    """Too little is in stock that no other order has reserved."""

    code = "out_of_stock"


class WrongState(Refusal):
    """The shopping list is not in a state that allows this, or is another bot's."""

    code = "wrong_state"


class Status(StrEnum):
    PENDING = "pending"
    AVAILABLE = "available"
    ASSIGNED = "assigned"
    COMPLETED = "completed"
    CANCELLED = "cancelled"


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
    # By line id. It is below zero for a weight that is above the ordered one.
    missing: Mapping[str, int] = field(default_factory=dict)
    due_at: datetime | None = None
    version: int = 1
    published_bot_id: str | None = None
    completed_at: datetime | None = None
    # Until then its goods are in a bag, and a till still has them as unsold.
    collected_at: datetime | None = None
    slot_id: str | None = None
    shelf: str | None = None
    chilled: bool = False

    @property
    def was_out_of_stock(self) -> bool:
        return self.refusal not in (None, _ORDER_IS_OFF)

    def picked(self, line: Line) -> int | None:
        return line.quantity - self.missing.get(line.line_id, 0) if self.was_picked else None

    def line(self, line_id: str) -> Line:
        for line in self.ordered_lines:
            if line.line_id == line_id:
                return line
        raise NotFound("line", line_id)

    def products_for(self, line_id: str) -> list[str]:
        """The line's own, and that of its substitute."""
        return [line.product_id for line in self.lines if line.order_line == line_id]

    def mark(
        self,
        bot_id: str,
        line_id: str,
        picked: int,
        offer: Offer | None,
        shelves: Shelves,
        now: datetime,
    ) -> "Outcome":
        """It replaces the line's earlier mark and substitute, and reserves what is new in it."""
        self._must_be_with(bot_id)
        line, counts = self.line(line_id).mark(picked, now), dict(shelves)
        if earlier := self.substitutes.get(line_id):
            _reserve(earlier, 0, counts)
        if line.is_weighed and line.reserved:
            line = _reserve(line, max(picked, line.quantity), counts)
        lines = [line if x.line_id == line_id else x for x in self.lines if x is not earlier]
        if offer:
            substitute = line.substitute(offer, now)
            lines.append(_reserve(substitute, offer.quantity, counts))
        changed = [
            count for id_, count in counts.items() if count.reserved != shelves[id_].reserved
        ]
        return replace(self, lines=tuple(lines)), changed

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
        for line in reversed(self.ordered_lines):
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
        ordered = {line.line_id: line.quantity for line in self.ordered_lines}
        for line_id, quantity in missing.items():
            if quantity > ordered.get(line_id, 0):
                raise _not_on_the_list(line_id, ordered.get(line_id, 0), quantity)
        for line_id, substitute in self.substitutes.items():
            picked = ordered[line_id] - missing.get(line_id, 0)
            self.line(line_id).must_have_room(picked, substitute.quantity)
        done = replace(
            self._become(Status.COMPLETED), was_picked=True, missing=missing, completed_at=now
        )
        # A lighter piece than was ordered does not mean that the rest is lost.
        counts = dict(shelves)
        lines = tuple(
            _reserve(line, min(grams, line.reserved), counts)
            if line.is_weighed and (grams := done.picked(line))
            else line
            for line in self.lines
        )
        done = replace(done, lines=lines)
        found = done.found
        return done, [counts[id_].pick(units, found[id_]) for id_, units in done.reserved.items()]

    def shelve(self, shelf: str | None, chilled: bool | None) -> "ShoppingList":
        """Unless the picker says otherwise, a bag with perishable goods is chilled."""
        if chilled is None:
            chilled = any(line.terms.perishable and self.picked(line) for line in self.lines)
        return replace(self, shelf=shelf, chilled=chilled)

    def cancel(self, shelves: Shelves) -> "Outcome":
        """Perishable goods that have left the shelf are written off."""
        if self.status is Status.CANCELLED:
            return self, []
        lines = self.counted_lines
        if self.was_picked:
            back = _by_product(lines, lambda x: 0 if x.terms.perishable else self._in_the_bag(x))
            counts = [shelves[id_].move(on_hand=units) for id_, units in back.items()]
        else:
            spoilt = _by_product(
                lines, lambda x: x.terms.perishable * min(x.marked or 0, x.reserved)
            )
            counts = [shelves[id_].give_up(n, spoilt[id_]) for id_, n in self.reserved.items()]
        return self._become(Status.CANCELLED), counts

    def take_off(self, in_all: Mapping[tuple[str, str], int], shelves: Shelves) -> "Outcome":
        """`in_all` is what the counter has kept so far, by the order's line and the product."""
        lines = [
            replace(x, taken_off=max(x.taken_off, in_all.get((x.order_line, x.product_id), 0)))
            for x in self.lines
        ]
        return self._take_back(lines, shelves, spoils=True)

    def restock(self, in_all: Mapping[tuple[str, str], int], shelves: Shelves) -> "Outcome":
        """Likewise for returns. The counter has seen the goods, so perishable ones go back too."""
        lines = [
            replace(x, returned=max(x.returned, in_all.get((x.order_line, x.product_id), 0)))
            for x in self.lines
        ]
        return self._take_back(lines, shelves, spoils=False)

    def _take_back(self, lines: Sequence[Line], shelves: Shelves, *, spoils: bool) -> "Outcome":
        if self.status is not Status.COMPLETED or tuple(lines) == self.lines:
            return self, []
        counts = dict(shelves)
        for before, after in zip(self.lines, lines, strict=True):
            if units := self._in_the_bag(before) - self._in_the_bag(after):
                back = 0 if spoils and after.terms.perishable else units
                counts[after.product_id] = counts[after.product_id].move(on_hand=back)
        changed = [count for id_, count in counts.items() if count is not shelves[id_]]
        return replace(self, lines=tuple(lines), version=self.version + 1), changed

    @property
    def ordered_lines(self) -> list[Line]:
        return [line for line in self.lines if not line.stands_in]

    @property
    def substitutes(self) -> dict[str, Line]:
        """By the line that each stands in for."""
        return {line.order_line: line for line in self.lines if line.stands_in}

    @property
    def counted_lines(self) -> list[Line]:
        return [line for line in self.lines if line.reserved]

    @property
    def counted_products(self) -> list[str]:
        """Those whose counts `complete` and `cancel` need."""
        return list(self.reserved)

    @property
    def found(self) -> Mapping[str, int]:
        return _by_product(self.counted_lines, self._found)

    @property
    def taken(self) -> Mapping[str, int]:
        """How much of each count it accounts for: what was not found, and what is still out."""
        if not self.was_picked:
            return Counter()
        is_off = self.status is Status.CANCELLED
        return _by_product(
            self.counted_lines,
            lambda x: x.reserved - self._found(x) + (0 if is_off else self._in_the_bag(x)),
        )

    @property
    def reserved(self) -> Mapping[str, int]:
        return _by_product(self.counted_lines, lambda line: line.reserved)

    def _found(self, line: Line) -> int:
        return min(self.picked(line) or 0, line.reserved)

    def _in_the_bag(self, line: Line) -> int:
        return max(0, self._found(line) - line.taken_off - line.returned)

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
    slot_id: str | None = None,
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
        ShoppingList(order_id, Status.PENDING, now, reserving, tuple(stores), slot_id=slot_id),
        [shelves[id_].move(reserved=units) for id_, units in wanted.items()],
    )


def cancel_list(
    known: ShoppingList | None, order_id: str, shelves: Shelves, now: datetime
) -> Outcome:
    """A cancel that has overtaken its list leaves a tombstone, which refuses the list later."""
    if known is None:
        return ShoppingList(order_id, Status.CANCELLED, now, refusal=_ORDER_IS_OFF), []
    return known.cancel(shelves)


def _reserve(line: Line, units: int, counts: dict[str, Stock]) -> Line:
    """Make the line's reservation `units`, and change its count in `counts` to match."""
    count = counts.get(line.product_id)
    if count is None or units == line.reserved:
        return line
    if units > (free := line.reserved + count.available):
        # A weight may show that a count is too low, which is no matter if nobody else needs it.
        if not line.reserved or count.reserved > line.reserved:
            raise OutOfStock(f"Only {free} of {line.name} is free for this order.", available=free)
        units = free
    counts[count.id] = count.move(reserved=units - line.reserved)
    return replace(line, reserved=units)


def _by_product(lines: Iterable[Line], units: Callable[[Line], int]) -> Mapping[str, int]:
    """A count moves once for all its lines: of two moves from one count, only the last is saved."""
    sums: Counter[str] = Counter()
    for line in lines:
        sums[line.product_id] += units(line)
    return sums


def _not_on_the_list(id_: str, listed: int, missing: int) -> Invalid:
    return Invalid(("missing", f"the list has {listed} of {id_}, not {missing}"))
