"""Numbered units of one product, the place where each lies, and every move that they have made.

A move also says how much of it the mall was told of. Careful people tell all of it.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import count

from tests.simulation.physical.moments import Moment


@dataclass(frozen=True)
class Place:
    """Each line of an order has its own corner of the trolley, the bag and the home."""

    kind: str
    order_id: str | None = None
    line: str | None = None

    def __str__(self):
        return f"the {self.kind}" + (f" of {self.order_id}" if self.order_id else "")


SUPPLIER, SHELF, BIN, THIEF = Place("supplier"), Place("shelf"), Place("bin"), Place("thief")
TROLLEY, BAG, HOME = "trolley", "bag", "home"
# The kinds of place that each way of counting looks at.
LOOKS_AT = {
    "shelf": {SHELF.kind},
    "on hand": {SHELF.kind, TROLLEY},
    "unsold": {SHELF.kind, TROLLEY, BAG},
}


@dataclass
class Unit:
    number: int
    # 1, or the grams of a piece.
    size: int


@dataclass
class Move:
    """A negative amount goes the other way. With an amount of 0, it happened only in a report."""

    source: Place
    target: Place
    amount: int
    told: int
    at: float
    moment: Moment

    def direction(self, kinds):
        """1 if it enters these kinds of place, -1 if it leaves them, and otherwise 0."""
        return (self.target.kind in kinds) - (self.source.kind in kinds)


@dataclass(frozen=True)
class Count:
    """A figure that the mall has accepted. It may be wrong, or out of date."""

    basis: str
    figure: int
    moment: Moment


class Units:
    def __init__(self, world, name, piece_size):
        self._world, self._name, self._piece_size = world, name, piece_size
        self._numbers = count(1)
        self._lying = defaultdict(list)
        self._told = Counter()
        self.moves, self.counts = [], []
        # Requests that have no answer yet, so that the mall may or may not have acted on them.
        self.reports_under_way = 0

    def lying_in(self, place):
        return sum(unit.size for unit in self._lying[place])

    def told_to_be_in(self, place):
        return self._told[place]

    def seen(self, kinds):
        """What a person who looked in these kinds of place would count."""
        return sum(self.lying_in(place) for place in self._lying if place.kind in kinds)

    def told_to_be_in_any(self, kinds):
        return sum(amount for place, amount in self._told.items() if place.kind in kinds)

    def move(self, source, target, amount, *, told, moment=None):
        """Carry as much of `amount` as is there. The mall has heard of `told`, at `moment`."""
        if amount >= 0:
            carried = self._carry(source, target, amount)
        else:
            carried = -self._carry(target, source, -amount)
        moment = moment or self._world.clocks.moment()
        move = Move(source, target, carried, told, self._world.clocks.now(), moment)
        self.moves.append(move)
        self._told[source] -= told
        self._told[target] += told
        if told != carried:
            what = f"{told} {self._name} going from {source} to {target}"
            self._world.story.tell(f"the mall has heard of {what}, and {carried} went")
        return move

    def move_all(self, source, target):
        self.move(source, target, self.lying_in(source), told=self._told[source])

    def move_part(self, source, target, amount, moment=None):
        """As much as a label says. The last of a line is all that is left, whatever it weighs."""
        is_the_last = amount == self._told[source]
        carried = self.lying_in(source) if is_the_last else amount
        return self.move(source, target, carried, told=amount, moment=moment)

    def _carry(self, source, target, amount):
        carried, left = [], amount
        while left and (unit := self._take(source, left)):
            carried.append(unit)
            left -= unit.size
        self._lying[target] += carried
        if carried:
            numbers = " ".join(f"#{unit.number}" for unit in carried[:4])
            numbers += " …" * (len(carried) > 4)
            what = f"{amount - left} {self._name} ({numbers})"
            self._world.story.tell(f"{what} go from {source} to {target}")
        return amount - left

    def _take(self, source, most):
        """The next unit. A piece that is too heavy is cut, and the cut gets its own number."""
        if source == SUPPLIER:
            return Unit(next(self._numbers), min(most, self._piece_size))
        if not (lying := self._lying[source]):
            return None
        if lying[-1].size <= most:
            return lying.pop()
        lying[-1].size -= most
        return Unit(next(self._numbers), most)
