"""The mall's days: which one an entry belongs to, when the books open, and when stores are paid."""

from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from mallbots_chassis.refusal import Invalid, Refusal
from mallbots_mall.pickup import DAYS

# A mall has one calendar.
THE_CALENDAR = "calendar"
# A day takes entries for a while after its end. The margin after that is for clocks that differ.
_TAKES_ENTRIES_FOR, _CLOSES_AFTER = timedelta(minutes=30), timedelta(hours=1)
_EARLIEST_OPENING, _FURTHEST_OPENING = date(1970, 1, 1), timedelta(days=366)


class AlreadyOpen(Refusal):
    """The opening date is set, and money has moved on it, so it cannot change."""

    code = "already_open"


@dataclass(frozen=True)
class Calendar:
    """`due_at` is when the next payout day begins."""

    id: str = THE_CALENDAR
    opening_date: date | None = None
    payout_days: tuple[str, ...] = ()
    version: int = 0
    due_at: datetime | None = None
    payout_day_of_month: int | None = None

    def change(
        self, opening_date: date | None, payout_days: tuple[str, ...], day_of_month: int | None
    ) -> "Calendar":
        if self.opening_date not in (None, opening_date):
            raise AlreadyOpen(f"The books opened on {self.opening_date}.")
        return replace(
            self,
            opening_date=opening_date,
            payout_days=payout_days,
            payout_day_of_month=day_of_month,
            version=self.version + 1,
        )

    def is_payout_day(self, day: date) -> bool:
        """A month that is too short for the day of the month pays on its last."""
        monthly = min(self.payout_day_of_month or 0, last_of_month(day).day)
        return day.day == monthly or DAYS[day.weekday()] in self.payout_days

    def with_next_payout_day(self, now: datetime, zone: tzinfo) -> "Calendar":
        coming = (now.astimezone(zone).date() + timedelta(days=n) for n in range(1, 32))
        day = next(filter(self.is_payout_day, coming), None)
        return replace(self, due_at=start_of(day, zone) if day else None)


def must_be_a_likely_opening(day: date, now: datetime) -> None:
    """It is set for good, so a slip in the year is refused."""
    if not _EARLIEST_OPENING <= day <= (now + _FURTHEST_OPENING).date():
        raise Invalid(("opening_date", "it must be from 1970 on, and at most a year ahead"))


def start_of(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day, time(), zone)


def end_of(day: date, zone: tzinfo) -> datetime:
    """The first moment that is no longer of that day."""
    return start_of(day + timedelta(days=1), zone)


def last_of_month(day: date) -> date:
    _, days = monthrange(day.year, day.month)
    return day.replace(day=days)


def day_for(happened_at: datetime, now: datetime, zone: tzinfo) -> date:
    """An entry's day: that on which it happened or, once that is about to close, today."""
    day, today = happened_at.astimezone(zone).date(), now.astimezone(zone).date()
    return day if day >= (now - _TAKES_ENTRIES_FOR).astimezone(zone).date() else today


def closing_of(day: date, zone: tzinfo) -> datetime:
    """From this moment on, no entry is added to that day."""
    return end_of(day, zone).astimezone(UTC) + _CLOSES_AFTER


def is_closed(day: date, now: datetime, zone: tzinfo) -> bool:
    return day < (now - _CLOSES_AFTER).astimezone(zone).date()
