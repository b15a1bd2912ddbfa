"""The range of days that a report is asked for."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from fastapi import Depends, Query

from mallbots_chassis.http.answers.paging import from_query
from mallbots_chassis.refusal import Invalid


@dataclass(frozen=True)
class DayRange:
    """Days on the mall's clock, with both ends. An end that is not given is open."""

    first: Annotated[date | None, Query(description="The first day, on the mall's clock.")] = None
    last: Annotated[date | None, Query(description="The last day, which is included.")] = None

    def __post_init__(self) -> None:
        must_be_a_likely_day("first", self.first)
        must_be_a_likely_day("last", self.last)
        if self.first and self.last and self.last < self.first:
            raise Invalid(("last", "it is before `first`"))

    def file_name(self, report: str) -> str:
        since = f"-from-{self.first}" if self.first else ""
        until = f"-to-{self.last}" if self.last else ""
        return f"{report}{since}{until}.csv"


Days = Annotated[DayRange, Depends(from_query(DayRange))]


def must_be_a_likely_day(field: str, day: date | None) -> None:
    if day and not 1900 <= day.year < 3000:
        raise Invalid((field, "its year must be from 1900 to 2999"))
