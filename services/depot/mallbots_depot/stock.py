"""A product's count, and what orders have reserved of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from mallbots_chassis.refusal import Invalid, Refusal

MAX_ON_HAND = 1_000_000_000


class BelowReserved(Refusal):
    """The count would be less than what orders have reserved."""

    code = "below_reserved"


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

    def give_up(self, reserved: int, spoilt: int) -> "Stock":
        """In one move: goods that are thrown away must not first make up for a short count."""
        return self.move(on_hand=-min(spoilt, self.on_hand), reserved=-reserved)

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
