"""Counts whose moment is depot's own guess: a restored figure, and some that a fast clock dated.

A real count that seems older than such a one is still accepted. But it can only lower the figure,
because the provisional count may be the only record of a loss.
"""

from collections.abc import Sequence
from dataclasses import replace

from mallbots_depot.stock.counting import Basis, Count, Movement, places_after, places_before
from mallbots_depot.stock.figures import Stock

TAKEN_BACK = "taken back after a restore"
DATED_BACK = "counted under a fast clock"
_CARRIED_FORWARD = "counted earlier, less what has left since"
_PROVISIONAL = TAKEN_BACK, DATED_BACK, _CARRIED_FORWARD


def carried_forward(count: Count, stock: Stock, since: Sequence[Movement]) -> Count | None:
    """The count as of the provisional one's moment, or None if a firm count has outdated it.

    `since` are the stock's movements from the count's own moment on.
    """
    later = [each for each in since if isinstance(each, Count) and each.at > count.at]
    if any(each.reason not in _PROVISIONAL for each in later):
        return None
    guessed_at = max(each.at for each in later)
    start = places_before(stock.places, since)
    until_then = [each for each in since if each.at <= guessed_at]
    moves = [each for each in until_then if not isinstance(each, Count)]
    as_it_stands = places_after(start, until_then).shelf
    by_the_count = places_after(start, [*moves, count]).shelf
    shelf = max(0, min(as_it_stands, by_the_count))
    return replace(count, at=guessed_at, quantity=shelf, basis=Basis.SHELF, reason=_CARRIED_FORWARD)
