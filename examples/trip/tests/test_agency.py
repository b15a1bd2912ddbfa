"""The agency's handlers, with commands that are repeated or out of order."""

import pytest

from agency.domain import Flight
from agency.tables import FLIGHTS


@pytest.fixture
def agency(start_rig):
    return start_rig("agency")


def answer(agency, command, trip):
    reply = agency.command(command, trip_id=trip, city="Oslo").data
    return reply.get("reason") or reply.get("data")


def test_a_repeated_command_changes_nothing(agency):
    assert [answer(agency, "reserve-seat", trip) for trip in "aab"] == [
        {"seat": seat} for seat in (1, 1, 2)
    ]
    for _ in range(2):
        answer(agency, "release-seat", "a")
    assert [answer(agency, "reserve-seat", trip) for trip in "cd"] == [{"seat": 1}, {"seat": 3}]


def test_a_release_that_overtakes_its_reservation_refuses_it(agency):
    answer(agency, "release-seat", "a")

    assert answer(agency, "reserve-seat", "a") == "no_seat"


def test_a_refusal_is_repeated_although_a_seat_has_come_free(agency):
    agency.service.database.run(lambda tx: FLIGHTS.save(tx, Flight("Oslo", free=(7,))))
    assert [answer(agency, "reserve-seat", trip) for trip in "ab"] == [{"seat": 7}, "no_seat"]
    answer(agency, "release-seat", "a")

    assert [answer(agency, "reserve-seat", trip) for trip in "bc"] == ["no_seat", {"seat": 7}]
