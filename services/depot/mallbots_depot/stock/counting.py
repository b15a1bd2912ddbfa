"""The one rule of stock: where a product's goods are follows from its dated movements.

A unit is on the shelf, in a trolley, in a bag, or gone. The shelf is its latest count, plus the
moves since that count's moment. `places_after` is the whole rule.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum


class Place(StrEnum):
    SHELF = "shelf"
    TROLLEY = "trolley"
    BAG = "bag"
    # Anywhere else: with a supplier, with a customer, or in the bin.
    GONE = "gone"


class Basis(StrEnum):
    """What the figure of a count includes."""

    SHELF = "shelf"
    # The shelf and the trolleys.
    ON_HAND = "on_hand"
    # The shelf, the trolleys and the bags.
    UNSOLD = "unsold"


class Kind(StrEnum):
    """Why goods moved."""

    ADJUSTED = "adjusted"
    PICKED = "picked"
    # A picker has marked a line again, with less than before.
    UNPICKED = "unpicked"
    NOT_FOUND = "not_found"
    # It moves nothing itself, but withdraws its line's earlier `NOT_FOUND`.
    LOOKED_AGAIN = "looked_again"
    BAGGED = "bagged"
    COLLECTED = "collected"
    RETURNED = "returned"
    SPOILT = "spoilt"
    # It moves nothing, and is there for people who read the history.
    NOTED = "noted"


@dataclass(frozen=True, kw_only=True)
class Count:
    product_id: str
    at: datetime
    quantity: int
    basis: Basis
    reason: str
    made_by: str | None


@dataclass(frozen=True, kw_only=True)
class Move:
    """It is made either for a line of an order, or by hand."""

    product_id: str
    at: datetime
    quantity: int
    kind: Kind
    source: Place
    destination: Place
    reason: str
    made_by: str | None = None
    order_id: str | None = None
    line_id: str | None = None


Movement = Count | Move


@dataclass(frozen=True)
class Places:
    """How many units are in each place."""

    # Below zero if pickers have marked more than was counted, which a new mark may yet correct.
    shelf: int = 0
    in_trolleys: int = 0
    in_bags: int = 0


def places_after(start: Places, movements: Sequence[Movement]) -> Places:
    """Each movement takes effect at its own moment, however late it was recorded.

    `movements` are in the order in which they were recorded, which settles a tie.
    """
    places = start
    for movement in sorted(_not_withdrawn(movements), key=lambda movement: movement.at):
        if isinstance(movement, Count):
            places = replace(places, shelf=_shelf_by_count(places, movement))
        else:
            gains = _gains(movement)
            places = Places(
                shelf=_shelf_after_move(places.shelf, movement),
                in_trolleys=places.in_trolleys + gains[Place.TROLLEY],
                in_bags=places.in_bags + gains[Place.BAG],
            )
    return places


def places_before(end: Places, movements: Sequence[Movement]) -> Places:
    """The trolleys and bags as they were before these movements.

    The shelf cannot be worked out backwards, so replay from here only if a count is among them.
    """
    gains = [_gains(movement) for movement in movements if isinstance(movement, Move)]
    return Places(
        in_trolleys=end.in_trolleys - sum(gain[Place.TROLLEY] for gain in gains),
        in_bags=end.in_bags - sum(gain[Place.BAG] for gain in gains),
    )


def undoing_its_picks(unpick: Move, moves_of_line: Sequence[Move]) -> list[Move]:
    """A lowered mark, dated at the picks that it corrects, the latest first.

    The goods may never have left the shelf, so a count since then must not have them added to it.
    """
    parts, left, undone_already = [], unpick.quantity, 0
    for move in reversed(moves_of_line):
        if move.kind is Kind.UNPICKED:
            undone_already += move.quantity
        elif move.kind is Kind.PICKED:
            standing = max(0, move.quantity - undone_already)
            undone_already -= move.quantity - standing
            parts.append(replace(unpick, at=move.at, quantity=min(left, standing)))
            left -= parts[-1].quantity
    # A line that was marked before depot kept movements may lack its pick.
    parts.append(replace(unpick, quantity=left))
    return [part for part in parts if part.quantity]


def _shelf_by_count(places: Places, count: Count) -> int:
    counted_elsewhere = {
        Basis.SHELF: 0,
        Basis.ON_HAND: places.in_trolleys,
        Basis.UNSOLD: places.in_trolleys + places.in_bags,
    }
    # Marks may still take it below zero, so that correcting one leaves no more than was counted.
    lowest = 0 if count.basis is Basis.SHELF else -places.in_trolleys
    return max(lowest, count.quantity - counted_elsewhere[count.basis])


def _shelf_after_move(shelf: int, move: Move) -> int:
    gain = _gains(move)[Place.SHELF]
    if move.kind in (Kind.PICKED, Kind.UNPICKED):
        # Exactly, so that correcting a mistyped weight leaves the shelf as it should have been.
        return shelf + gain
    if gain > 0:
        return max(0, shelf) + gain
    # No more can be lost than there is.
    return shelf - min(-gain, max(0, shelf))


def _gains(move: Move) -> Counter[Place]:
    gains = Counter({move.destination: move.quantity})
    gains[move.source] -= move.quantity
    return gains


def _not_withdrawn(movements: Sequence[Movement]) -> list[Movement]:
    standing, looked_again = [], set()
    for movement in reversed(movements):
        if isinstance(movement, Move):
            line = movement.order_id, movement.line_id
            if movement.kind is Kind.LOOKED_AGAIN:
                looked_again.add(line)
            elif movement.kind is Kind.NOT_FOUND and line in looked_again:
                continue
        standing.append(movement)
    return standing[::-1]
