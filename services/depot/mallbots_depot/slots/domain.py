"""The pickup schedule, the slots that follow from it, and the places that orders book in them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from mallbots_chassis.refusal import Refusal
from mallbots_mall.pickup import DAYS, Slot

# A mall has one schedule.
THE_SCHEDULE = "schedule"
_ORDER_IS_OFF = "The order is off."

# By day, each stretch's opening and closing time on the local clock, as in ("09:00", "18:00").
Hours = Mapping[str, tuple[tuple[str, str], ...]]
# How many places are booked in each slot that has any.
Booked = Mapping[Slot, int]


class SlotFull(Refusal):
    """The slot has no place left, or is not on offer."""

    code = "slot_full"


@dataclass(frozen=True)
class Schedule:
    id: str
    hours: Hours
    closed_dates: tuple[date, ...]
    slot_minutes: int
    capacity: int
    lead_minutes: int
    place: str | None
    version: int

    def slots(self, zone: ZoneInfo, now: datetime, longest_wait: timedelta) -> Iterator[Slot]:
        """The slots on offer, earliest first. None ends later than a card hold allows."""
        since, until = now + timedelta(minutes=self.lead_minutes), now + longest_wait
        day, length = since.astimezone(zone).date(), timedelta(minutes=self.slot_minutes)
        while day <= until.astimezone(zone).date():
            for start, closing in self._open_on(day, zone):
                # In UTC, so that the hour which the clock skips has no slot, and the hour which it
                # repeats has its slots twice.
                while start + length <= min(closing, until):
                    if start >= since:
                        yield Slot.at(start, self.slot_minutes)
                    start += length
            day += timedelta(days=1)

    def remaining(self, slot: Slot, booked: Booked) -> int:
        """A booking from an earlier schedule takes a place in each slot that it overlaps."""
        taken = sum(
            places
            for other, places in booked.items()
            if other.starts_at < slot.ends_at and slot.starts_at < other.ends_at
        )
        return max(0, self.capacity - taken)

    def is_open_for(self, slot: Slot, zone: ZoneInfo) -> bool:
        stretches = self._open_on(slot.starts_at.astimezone(zone).date(), zone)
        return any(start <= slot.starts_at and slot.ends_at <= end for start, end in stretches)

    def _open_on(self, day: date, zone: ZoneInfo) -> Iterator[tuple[datetime, datetime]]:
        def at(clock: str) -> datetime:
            since_midnight = timedelta(hours=int(clock[:2]), minutes=int(clock[3:]))
            return (datetime.combine(day, time(), zone) + since_midnight).astimezone(UTC)

        if day not in self.closed_dates:
            for opening, closing in self.hours.get(DAYS[day.weekday()], ()):
                yield at(opening), at(closing)


@dataclass(frozen=True)
class Booking:
    """Its id is its order's. It is never deleted, so a repeated command gets the same answer."""

    id: str
    slot_id: str | None = None
    is_booked: bool = False
    refusal: str | None = None
    # The slot's capacity when this was booked. The audit checks the bookings against it.
    capacity: int | None = None


def book(order_id: str, slot: Slot, remaining: int | None, capacity: int) -> Booking:
    """`remaining` is None for a slot that is not on offer."""
    if remaining is None:
        return Booking(order_id, refusal="That pickup time is not on offer.")
    if remaining < 1:
        return Booking(order_id, refusal="That pickup time is fully booked.")
    return Booking(order_id, slot.id, is_booked=True, capacity=capacity)


def release(known: Booking | None, order_id: str) -> Booking:
    """A release that has overtaken its booking leaves a tombstone, which refuses that later."""
    return replace(known, is_booked=False) if known else Booking(order_id, refusal=_ORDER_IS_OFF)
