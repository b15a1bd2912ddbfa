import sqlalchemy as sa

from mallbots_chassis import Rows
from mallbots_chassis.storage.columns import required, table_of, timer

from .domain import Booking, Flight

metadata = sa.MetaData()

bookings = table_of(Booking, "bookings", metadata, *timer("bookings"))
flights = table_of(Flight, "flights", metadata, required("free", sa.JSON))

BOOKINGS = Rows("booking", Booking, bookings)
FLIGHTS = Rows("flight", Flight, flights)
