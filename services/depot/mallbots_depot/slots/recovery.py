"""Taking back the schedule and the bookings after a restore."""

from mallbots_chassis.mapping import map_to
from mallbots_chassis.restore.recovery import FirstHandling
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.messages import ReserveSlot, ScheduleEvent
from mallbots_depot.slots.domain import Booking, Schedule
from mallbots_depot.tables import BOOKINGS, SCHEDULES


def recall_booking(command: ReserveSlot, first: FirstHandling, tx: Transaction) -> None:
    """An order keeps the slot that it was promised, however full that is now."""
    if BOOKINGS.lock_if_any(tx, command.order_id) is not None:
        return
    if first.refusal:
        BOOKINGS.save(tx, Booking(command.order_id, refusal=first.refusal))
    else:
        BOOKINGS.save(tx, Booking(command.order_id, command.slot_id, is_booked=True))


def take_back_schedule(event: ScheduleEvent, known: Schedule | None, tx: Transaction) -> None:
    SCHEDULES.save(tx, map_to(Schedule, event))
