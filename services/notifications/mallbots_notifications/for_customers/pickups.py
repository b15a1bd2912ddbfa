"""When and where an order is collected, as payments and depot have announced it."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from mallbots_notifications.messages import ScheduleChanged


@dataclass(frozen=True)
class Pickup:
    """An order's invoice, under the order's id. Its timer is the reminder's."""

    id: str
    customer_id: str
    collect_by: datetime
    is_open: bool
    needs_card: bool
    version: int
    remind_at: datetime | None = None
    due_at: datetime | None = None

    def merged_with(self, known: "Pickup | None", now: datetime, lead: timedelta) -> "Pickup":
        """The newer one. It reminds `lead` before the deadline, or halfway if that is later."""
        if known and known.version > self.version:
            return known
        remind_at = known.remind_at if known else None
        if remind_at is None and lead and self.is_open and now < self.collect_by:
            remind_at = self.collect_by - min(lead, (self.collect_by - now) / 2)
        return replace(self, remind_at=remind_at, due_at=remind_at if self.is_open else None)


@dataclass(frozen=True)
class Collecting:
    """What is known of collecting one order. A mall with no hours has no `schedule`."""

    schedule: ScheduleChanged | None = None
    pickup: Pickup | None = None
