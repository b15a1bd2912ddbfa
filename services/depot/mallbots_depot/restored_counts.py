"""A count that arrives after a restore, but was made before the figure that the restore took back.

That figure is nobody's count, so it makes none stale. But it may allow for a loss of which no other
record is left, so the older count can only lower it.
"""

from collections.abc import Sequence
from dataclasses import replace

from mallbots_depot.movements import Basis, Count, Movement, places_after, places_before
from mallbots_depot.stock import Stock

TAKEN_BACK = "taken back after a restore"
_CARRIED_FORWARD = "counted before a restore"


def carried_forward(count: Count, stock: Stock, since: Sequence[Movement]) -> Count | None:
    """The count as of the restored figure's moment, or None if a real count has outdated it.

    `since` are the stock's movements from the count's own moment on.
    """
    later = [each for each in since if isinstance(each, Count) and each.at > count.at]
    if any(each.reason not in (TAKEN_BACK, _CARRIED_FORWARD) for each in later):
        return None
    restored_at = max(each.at for each in later)
    start = places_before(stock.places, since)
    until_then = [each for each in since if each.at <= restored_at]
    moves = [each for each in until_then if not isinstance(each, Count)]
    by_the_restore = places_after(start, until_then).shelf
    by_the_count = places_after(start, [*moves, count]).shelf
    shelf = max(0, min(by_the_restore, by_the_count))
    return replace(
        count, at=restored_at, quantity=shelf, basis=Basis.SHELF, reason=_CARRIED_FORWARD
    )
