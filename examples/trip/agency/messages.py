"""The commands that the agency takes, the data of its replies, and its event."""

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


class BoardingPass(Event):
    """Its id is its trip's. Publishing puts one of `event_names` in the place of the `*`."""

    topic = "mallbots.agency.events"
    type = "mallbots.boarding-pass.*.v1"
    event_names = ("issued",)

    code: str
