"""The test kit's `System`, on the trip example with one thing broken at a time."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from agency import handlers as agency
from agency.messages import BoardingPass

from mallbots_chassis import WiringError
from mallbots_chassis.testing.system import HEADERS

ROOT = Path(__file__).parents[2]
TOPOLOGY = ROOT / "examples/trip/topology.yaml"


def with_a_trip(system):
    system["trips"].as_(None).post("/trips", json={"city": "Oslo"}).raise_for_status()
    return system


def broken(*_, **__):
    raise RuntimeError("out of order")


def test_its_headers_are_those_that_debezium_makes():
    connector = yaml.safe_load((ROOT / "debezium/connector.yaml").read_text(encoding="utf-8"))
    placements = connector["transforms.outbox.table.fields.additional.placement"]

    assert dict(re.findall(r"(\w+):header:([\w-]+)", placements)) == HEADERS


def test_a_failing_handler_fails_the_test_unless_that_is_allowed(start_system, monkeypatch):
    system = with_a_trip(start_system(TOPOLOGY))

    with monkeypatch.context() as patch:
        patch.setattr(agency, "reserve", broken)
        with pytest.raises(AssertionError, match=r"(?s)in reserve_seat.*out of order"):
            system.settle()
        assert system.pass_time(seconds=2, allow_failures=True) == []

    assert "mallbots.agency.book-room.v1" in [sent.type for sent in system.pass_time(seconds=5)]


def test_so_does_a_failing_timer(start_system, monkeypatch):
    system = with_a_trip(start_system(TOPOLOGY))
    system.settle()
    monkeypatch.setattr(agency, "replace", lambda booking, **_: replace(booking))

    with pytest.raises(AssertionError, match="issue_boarding_pass left `due_at` as it was"):
        system.pass_time(minutes=1)


def test_a_reader_of_an_event_that_nobody_sends_is_named(start_system, monkeypatch):
    monkeypatch.setattr(BoardingPass, "event_names", ("printed",))

    with pytest.raises(WiringError, match=r"keep_boarding_pass waits for .*\.issued\.v1"):
        start_system(TOPOLOGY)


def test_a_topic_that_the_topology_lacks_is_named(start_system, tmp_path):
    topology = tmp_path / "topology.yaml"
    topology.write_text(TOPOLOGY.read_text().replace("[commands, events]", "[events]"))

    with pytest.raises(WiringError, match=r"uses the topic mallbots\.agency\.commands"):
        start_system(topology)
