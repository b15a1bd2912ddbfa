"""The saga: reserve a seat, then book a room. With no room, the seat is given back."""

from dataclasses import replace

from mallbots_chassis import Failure, Plan, Step

from .domain import Trip
from .messages import Booked, BookRoom, ReleaseSeat, Reserved, ReserveSeat


def reserve_seat(trip: Trip) -> ReserveSeat:
    return ReserveSeat(trip_id=trip.id, city=trip.city)


def keep_seat(trip: Trip, reply: Reserved) -> Trip:
    return replace(trip, seat=reply.seat)


def release_seat(trip: Trip, _: Failure) -> ReleaseSeat:
    return ReleaseSeat(trip_id=trip.id, city=trip.city)


def book_room(trip: Trip) -> BookRoom:
    return BookRoom(trip_id=trip.id, city=trip.city)


def keep_hotel(trip: Trip, reply: Booked) -> Trip:
    return replace(trip, hotel=reply.hotel)


BOOK_TRIP = Plan(
    "BookTrip",
    Trip,
    Step(reserve_seat, keep=keep_seat, undo=release_seat),
    Step(book_room, keep=keep_hotel, pivot=True),
)
