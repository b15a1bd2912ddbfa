"""The commands that book a place in a slot, and give it back."""

from typing import Annotated

from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.messages import ReleaseSlot, ReserveSlot
from mallbots_depot.settings import DepotSettings
from mallbots_depot.slots.domain import THE_SCHEDULE, Booking, Schedule, SlotFull, book, release
from mallbots_depot.slots.queries import booked_after
from mallbots_depot.tables import BOOKINGS, SCHEDULES
from mallbots_mall.pickup import Slot

handlers = Handlers()

_ITS_BOOKING = Lock(BOOKINGS, by=lambda command: command.order_id)


@handlers.on
def reserve_slot(
    command: ReserveSlot,
    # Its lock makes bookings take turns, so each counts those before it.
    schedule: Annotated[Schedule | None, Lock(SCHEDULES, by=lambda _: THE_SCHEDULE)],
    known: Annotated[Booking | None, _ITS_BOOKING],
    tx: Transaction,
    settings: DepotSettings,
) -> SlotFull | None:
    if known is None:
        slot, remaining = Slot.named(command.slot_id), None
        if schedule and slot in schedule.slots(settings.time_zone, tx.now, settings.longest_wait):
            remaining = schedule.remaining(slot, booked_after(tx, slot.starts_at))
        capacity = schedule.capacity if schedule else 0
        known = BOOKINGS.save(tx, book(command.order_id, slot, remaining, capacity))
    return SlotFull(known.refusal) if known.refusal else None


@handlers.on
def release_slot(
    command: ReleaseSlot, known: Annotated[Booking | None, _ITS_BOOKING], tx: Transaction
) -> None:
    BOOKINGS.save(tx, release(known, command.order_id))
