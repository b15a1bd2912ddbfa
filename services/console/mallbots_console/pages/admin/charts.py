"""The figures and scales of the operations pages."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from math import floor, log10

from mallbots_mall.api.cosec import Activity
from mallbots_mall.api.ledger import StoreDay

_COLOURS = 7


class ActivityCharts:
    def __init__(self, activity: Activity) -> None:
        self.intervals = intervals = activity.intervals
        self.interval_seconds = activity.interval_seconds
        placed = [each.approved + each.turned_back + each.waiting for each in intervals]
        self.most_orders = _rounded_up(max(*placed, 10))
        self.most_seconds = _rounded_up(max(*(each.p95 or 0 for each in intervals), 0.1))
        self.placed = sum(placed)
        self.turned_back = sum(each.turned_back for each in intervals)
        self.waiting = sum(each.waiting for each in intervals)
        self.latest_p50 = next((each.p50 for each in reversed(intervals) if each.p50), None)


@dataclass(frozen=True)
class Takings:
    """For each day, a figure for each of `names`. The smallest stores share the last."""

    names: list[str]
    days: dict[date, list[int]]
    most: int


def takings(figures: list[StoreDay], today: date) -> Takings:
    totals: Counter[tuple[str, str]] = Counter()
    for each in figures:
        totals[each.store_id, each.name] += each.gross
    largest = [store for store, _ in totals.most_common(_COLOURS)]
    names = [name for _, name in largest] + ["Other stores"] * (len(totals) > _COLOURS)
    place = {id_: n for n, (id_, _) in enumerate(largest)}
    days = {today - timedelta(days=n): [0] * len(names) for n in reversed(range(14))}
    for each in figures:
        if each.day in days:
            days[each.day][place.get(each.store_id, _COLOURS)] += max(0, each.gross)
    return Takings(names, days, round(_rounded_up(max(100, *map(sum, days.values())))))


def _rounded_up(highest: float) -> float:
    """The top of an axis, which halves into a round number."""
    decade = 10.0 ** floor(log10(highest))
    return next(step * decade for step in (1, 2, 4, 6, 8, 10) if step * decade >= highest)
