"""The agency's rules. A command may come twice, and a release may overtake its reservation."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from mallbots_chassis.refusal import Refusal

HOTELS = {"Lisbon": "Casa do Rio", "Oslo": "Fjordhuset"}
CHECK_IN_AFTER = timedelta(seconds=10)


class NoSeat(Refusal):
    code = "no_seat"


class NoHotel(Refusal):
    code = "no_hotel"


@dataclass(frozen=True)
class Flight:
    """Each city has one, and is its id."""

    id: str
    free: tuple[int, ...] = tuple(range(1, 181))


@dataclass(frozen=True)
class Booking:
    """Its id is its trip's. One with no seat was refused or released, and never gets another."""

    id: str
    seat: int | None = None
    hotel: str | None = None
    # Its timer: when the boarding pass is to be issued.
    due_at: datetime | None = None


def reserve(flight: Flight, trip_id: str) -> tuple[Flight, Booking]:
    if not flight.free:
        return flight, Booking(trip_id)
    return replace(flight, free=flight.free[1:]), Booking(trip_id, seat=flight.free[0])


def give_back(flight: Flight, seat: int) -> Flight:
    return replace(flight, free=(seat, *flight.free))


def with_a_room(booking: Booking, city: str, now: datetime) -> Booking:
    if booking.hotel:
        return booking
    if city not in HOTELS:
        raise NoHotel(f"The agency has no hotel in {city}.")
    return replace(booking, hotel=HOTELS[city], due_at=now + CHECK_IN_AFTER)
