import sqlalchemy as sa

from mallbots_chassis import Rows
from mallbots_chassis.storage.columns import key, optional, required, timer

from .domain import Booking, Flight

metadata = sa.MetaData()

bookings = sa.Table(
    "bookings",
    metadata,
    key(),
    optional("seat", sa.Integer),
    optional("hotel", sa.Text),
    *timer("bookings"),
)
flights = sa.Table("flights", metadata, key(), required("free", sa.JSON))

BOOKINGS = Rows("booking", Booking, bookings)
FLIGHTS = Rows("flight", Flight, flights)
