"""This service's own copies of the agency's messages, so that neither imports the other."""

from pydantic import BaseModel

from mallbots_chassis import Command, Event


class ReserveSeat(Command):
    topic = "mallbots.agency.commands"
    type = "mallbots.agency.reserve-seat.v1"

    trip_id: str
    city: str


class ReleaseSeat(Command):
    topic = "mallbots.agency.commands"
    type = "mallbots.agency.release-seat.v1"

    trip_id: str
    city: str


class BookRoom(Command):
    topic = "mallbots.agency.commands"
    type = "mallbots.agency.book-room.v1"

    trip_id: str
    city: str


class Reserved(BaseModel):
    seat: int


class Booked(BaseModel):
    hotel: str


class BoardingPassIssued(Event):
    topic = "mallbots.agency.events"
    type = "mallbots.boarding-pass.issued.v1"

    code: str
