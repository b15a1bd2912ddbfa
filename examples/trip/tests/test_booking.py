"""Both services together, each on a real database. The test carries the messages and the time."""

from pathlib import Path

import pytest


@pytest.fixture
def system(start_system):
    return start_system(Path(__file__).parents[1] / "topology.yaml")


@pytest.fixture
def api(system):
    return system["trips"].as_(None)


def book(system, api, city):
    trip_id = api.post("/trips", json={"city": city}).json()["id"]
    system.settle()
    return api.get(f"/trips/{trip_id}").json()


def test_a_trip_is_booked_and_later_gets_its_boarding_pass(system, api):
    trip = book(system, api, "Lisbon")
    boarding_pass = f"/trips/{trip['id']}/boarding-pass"

    assert (trip["status"], trip["seat"], trip["hotel"]) == ("completed", 1, "Casa do Rio")
    assert api.get(boarding_pass).status_code == 404

    system.pass_time(minutes=1)

    assert api.get(boarding_pass).json() == {"code": "SEAT-1"}


def test_with_no_hotel_the_seat_is_given_back(system, api):
    trips = [book(system, api, "Atlantis") for _ in range(2)]

    assert [(trip["status"], trip["seat"]) for trip in trips] == [("compensated", 1)] * 2
    assert system.pass_time(minutes=1) == []
