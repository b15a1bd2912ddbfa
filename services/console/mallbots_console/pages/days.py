"""The mall's days, as the pages of the books ask for them."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import Depends

from mallbots_console.calls import Refused
from mallbots_console.visit import Visit


@dataclass(frozen=True)
class DayRange:
    first: date | None = None
    last: date | None = None

    @property
    def query(self) -> str:
        return urlencode({name: day for name, day in vars(self).items() if day})


async def _chosen(first: date | Literal[""] = "", last: date | Literal[""] = "") -> DayRange:
    """A form sends the fields that were left empty too."""
    if first and last and last < first:
        raise Refused.saying(422, "The last day is before the first. Choose the days again.")
    return DayRange(first or None, last or None)


Days = Annotated[DayRange, Depends(_chosen)]


def today(visit: Visit) -> date:
    return datetime.now(UTC).astimezone(visit.settings.time_zone).date()


def usual_ranges(day: date) -> dict[str, DayRange]:
    """By label, the ranges that a report offers on that day."""
    end_of_last_month = day.replace(day=1) - timedelta(days=1)
    return {
        "All days": DayRange(),
        "This month": DayRange(day.replace(day=1), day),
        "Last month": DayRange(end_of_last_month.replace(day=1), end_of_last_month),
    }
