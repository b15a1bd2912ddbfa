"""The example's one command and its README, on real Postgres, Debezium and Kafka."""

import json
import os
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from mallbots_cli.client import wait_for
from mallbots_cli.stack import Stack

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PROJECT = ROOT / "examples/trip"


def python(home, *arguments):
    environment = os.environ | {"MALLBOTS_HOME": str(home)}
    command = [sys.executable, "-m", *arguments]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    stack = Stack(tmp_path_factory.mktemp("trip"))
    try:
        run = python(stack.home, "examples.trip")
        assert run.returncode == 0, run.stderr
        stack.printed = run.stdout
        yield stack
    finally:
        stack.down(wipe=True)


def test_it_prints_what_the_readme_shows(example):
    readme = (ROOT / "examples/README.md").read_text(encoding="utf-8")
    shown = readme.partition("$ make example\n")[2].partition("```")[0]

    assert shown.count("compensated  seat 1,") == 2
    assert shown in example.printed


def test_nothing_of_the_mall_runs(example):
    status = json.loads(python(example.home, "mallbots_cli", "status", "--json").stdout)

    assert set(status["components"]) == {
        *("trips", "postgres-trips", "agency", "postgres-agency"),
        *("kafka", "connect", "connect-restarter"),
    }


def test_a_trip_outlives_an_outage_of_the_agency_and_a_crash_of_its_saga(example):
    trips = f"{example.url}/api/v1/trips"
    example.stop("agency")
    trip = httpx.post(trips, json={"city": "Oslo"}, trust_env=False).json()
    example.kill("trips")
    example.start("agency")
    example.wait_ready("trips")

    def completed():
        now = httpx.get(f"{trips}/{trip['id']}", trust_env=False).json()
        return now if now["status"] == "completed" else None

    assert trip["status"] == "running"
    assert wait_for("the trip", completed) == trip | {
        "status": "completed",
        "seat": 1,
        "hotel": "Fjordhuset",
    }


def test_its_services_import_only_the_chassis():
    code = "import sys, agency.app, trips.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=PROJECT, text=True).split()

    assert {name.split(".")[0] for name in loaded if "mallbots" in name} == {"mallbots_chassis"}
