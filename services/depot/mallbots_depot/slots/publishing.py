"""The schedule is published each time that it is set."""

from functools import partial

from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.publishing import RowPublisher
from mallbots_depot.messages import ScheduleEvent
from mallbots_depot.tables import SCHEDULES

SCHEDULE_PUBLISHER = RowPublisher(
    SCHEDULES, event=partial(map_to, ScheduleEvent), name=lambda _: "set"
)
