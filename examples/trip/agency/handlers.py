"""What a handler saves and the reply that it returns commit together."""

from dataclasses import replace
from typing import Annotated

from mallbots_chassis import Handlers, Lock, Transaction

from .domain import Booking, Flight, NoSeat, give_back, reserve, with_a_room
from .messages import BoardingPass, Booked, BookRoom, ReleaseSeat, Reserved, ReserveSeat
from .tables import BOOKINGS, FLIGHTS

handlers = Handlers()

ITS_BOOKING = Lock(BOOKINGS, by=lambda command: command.trip_id)
ITS_FLIGHT = Lock(FLIGHTS, by=lambda command: command.city)


@handlers.on
def reserve_seat(
    command: ReserveSeat,
    booking: Annotated[Booking | None, ITS_BOOKING],
    flight: Annotated[Flight | None, ITS_FLIGHT],
    tx: Transaction,
) -> Reserved | NoSeat:
    if booking is None:
        flight, booking = reserve(flight or Flight(command.city), command.trip_id)
        FLIGHTS.save(tx, flight)
        BOOKINGS.save(tx, booking)
    if booking.seat is None:
        # Returned and not raised, which keeps the booking: a repeat gets the same answer.
        return NoSeat(f"There is no seat for this trip to {command.city}.")
    return Reserved(seat=booking.seat)


@handlers.on
def release_seat(
    command: ReleaseSeat,
    booking: Annotated[Booking | None, ITS_BOOKING],
    flight: Annotated[Flight | None, ITS_FLIGHT],
    tx: Transaction,
) -> None:
    if flight and booking and booking.seat:
        FLIGHTS.save(tx, give_back(flight, booking.seat))
    # If the reservation has not come yet, this empty booking is the tombstone that refuses it.
    BOOKINGS.save(tx, Booking(command.trip_id))


@handlers.on
def book_room(
    command: BookRoom, booking: Annotated[Booking, ITS_BOOKING], tx: Transaction
) -> Booked:
    booked = BOOKINGS.save(tx, with_a_room(booking, command.city, tx.now))
    return Booked.model_validate(booked, from_attributes=True)


@handlers.timer(BOOKINGS)
def issue_boarding_pass(booking: Booking, tx: Transaction) -> None:
    BOOKINGS.save(tx, replace(booking, due_at=None))
    tx.publish(BoardingPass(id=booking.id, code=f"SEAT-{booking.seat}"), "issued")
