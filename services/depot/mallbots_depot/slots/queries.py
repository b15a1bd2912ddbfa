"""Which places are booked."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.slots.domain import Booked
from mallbots_depot.tables import bookings
from mallbots_mall.pickup import Slot


def booked_since(time: datetime) -> sa.ColumnElement[bool]:
    """At least the bookings whose slots end after `time`. No slot is longer than a day."""
    return bookings.c.is_booked & (bookings.c.slot_id >= Slot.at(time - timedelta(days=1), 1).id)


def booked_after(tx: Transaction, time: datetime) -> Booked:
    query = sa.select(bookings.c.slot_id, sa.func.count().label("n")).where(booked_since(time))
    return {
        Slot.named(row.slot_id): row.n for row in tx.execute(query.group_by(bookings.c.slot_id))
    }
