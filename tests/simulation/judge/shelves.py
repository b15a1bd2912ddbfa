"""What the mall should believe is on a shelf: what lies there, but for what it could not know.

It cannot know of a wrong count, or of a move that nobody reported truly since the last count. Where
it cannot know the order of two things either, the answer is a range.
"""

from typing import NamedTuple

from tests.simulation.physical.units import LOOKS_AT, SHELF

_THE_SHELF = {SHELF.kind}


class Range(NamedTuple):
    least: int
    most: int

    def __str__(self):
        return f"{self.least}" if self.least == self.most else f"{self.least} to {self.most}"

    def holds(self, figure):
        return self.least <= figure <= self.most


def believable_shelf(units, clocks):
    """None for a product that has never been counted."""
    ranges = [_judged_from(count, units, clocks) for count in latest_counts(units, clocks)]
    if not ranges:
        return None
    least = min(each.least for each in ranges)
    if clocks.doubt(["depot"]):
        # The mall cannot tell when a count under its own fast clock was made, and may err low.
        for count in units.counts:
            if not any(clocks.is_surely_before(count.moment, x.moment) for x in units.counts):
                least = min(least, _judged_from(count, units, clocks).least)
    return Range(least, max(each.most for each in ranges))


def latest_counts(units, clocks):
    """There are several if the mall cannot tell which of them was made last."""

    def outranks(later, earlier):
        pair = earlier.moment, later.moment
        return clocks.is_surely_before(*pair) or clocks.shows_a_fast_clock(*pair)

    counts = units.counts
    return [each for each in counts if not any(outranks(other, each) for other in reversed(counts))]


def _judged_from(count, units, clocks):
    kinds, made_at = LOOKS_AT[count.basis], count.moment.latest
    since = [move for move in units.moves if move.at > made_at]
    there_then = units.seen(kinds) - sum(move.direction(kinds) * move.amount for move in since)
    miscounted = count.figure - there_then
    misreported = sum(move.direction(kinds) * (move.told - move.amount) for move in since)
    elsewhere = kinds - _THE_SHELF
    mislabelled = units.seen(elsewhere) - units.told_to_be_in_any(elsewhere)
    least = most = units.lying_in(SHELF) + miscounted + misreported + mislabelled

    maybe_since = [m for m in units.moves if not clocks.is_surely_before(m.moment, count.moment)]
    for move in maybe_since:
        if not clocks.is_surely_before(count.moment, move.moment):
            # The mall may have placed it on the other side of the count.
            swing = move.direction(kinds) * move.told * (-1 if move.at > made_at else 1)
            least, most = least + min(swing, 0), most + max(swing, 0)
    return Range(max(0, least), max(0, most + _deepest_deficit(least, maybe_since)))


def _deepest_deficit(shelf_now, moves):
    """Reports that leave a shelf below zero cannot all be true. The mall may start again from 0."""
    lowest = shelf = shelf_now
    for move in reversed(moves):
        shelf -= move.direction(_THE_SHELF) * move.told
        lowest = min(lowest, shelf)
    return max(0, -lowest)
