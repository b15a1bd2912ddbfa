"""The figures and scales of the operations page."""

from dataclasses import dataclass
from math import floor, log10

from mallbots_console.answers import Activity, Interval


@dataclass(frozen=True)
class Charts:
    intervals: list[Interval]
    interval_seconds: int
    most_orders: float
    most_seconds: float
    placed: int
    turned_back: int
    waiting: int
    latest_p50: float | None


def of(activity: Activity) -> Charts:
    intervals = activity.intervals
    placed = [each.approved + each.turned_back + each.waiting for each in intervals]
    return Charts(
        intervals,
        activity.interval_seconds,
        most_orders=_rounded_up(max(*placed, 10)),
        most_seconds=_rounded_up(max(*(each.p95 or 0 for each in intervals), 0.1)),
        placed=sum(placed),
        turned_back=sum(each.turned_back for each in intervals),
        waiting=sum(each.waiting for each in intervals),
        latest_p50=next((each.p50 for each in reversed(intervals) if each.p50), None),
    )


def _rounded_up(highest: float) -> float:
    """The top of an axis, which halves into a round number."""
    decade = 10.0 ** floor(log10(highest))
    return next(step * decade for step in (1, 2, 4, 6, 8, 10) if step * decade >= highest)
