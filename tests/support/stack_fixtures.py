"""Journeys and drills share one stack. Each makes its own goods, and puts things back."""

import os
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from mallbots_chassis.testing.servers import serving
from mallbots_cli.stack import Stack
from tests.support.auditing import audit_of
from tests.support.mall import CardProcessor, Mall
from tests.support.traces import Traces


class TracedStack(Stack):
    """Goes on sending spans after a test has taken it down and brought it up."""

    def __init__(self, home, url):
        super().__init__(home)
        self._tracing = {"OTEL_EXPORTER_OTLP_ENDPOINT": url, "OTEL_BSP_SCHEDULE_DELAY": "1000"}

    def up(self, settings=None):
        super().up(self._tracing | (settings or {}))


@pytest.fixture(scope="session")
def traces():
    """The OTLP receiver to which the stack sends its spans."""
    traces = Traces()
    with serving(traces.app) as traces.url:
        yield traces


@pytest.fixture(scope="session")
def stack(tmp_path_factory, traces):
    """The whole local stack with its default settings, shared by the tests that need it."""
    stack = TracedStack(tmp_path_factory.mktemp("stack"), traces.url)
    try:
        stack.up({})
        yield stack
    finally:
        stack.down(wipe=True)


@pytest.fixture(scope="session")
def mall(stack):
    with closing(Mall(stack.url, stack.token)) as mall:
        yield mall
    assert audit_of(stack).breaches == []


@pytest.fixture(scope="session")
def cards(stack):
    key = stack.environment("cards")["MALLBOTS_STRIPE_KEY"]
    with closing(CardProcessor(stack.cards_url, key)) as cards:
        yield cards


@pytest.fixture
def stopped(stack):
    """`with stopped("depot"):` runs the block without that component."""

    @contextmanager
    def stop(name):
        stack.stop(name)
        try:
            yield
        finally:
            stack.start(name)

    return stop


@pytest.fixture
def shorten(stack):
    """shorten("depot", bot_lease=2) restarts that service with those durations, for one test."""
    changed = set()

    def restart(service, **seconds):
        changed.add(service)
        stack.restart(service, {f"MALLBOTS_{name.upper()}": str(n) for name, n in seconds.items()})

    yield restart
    for service in changed:
        stack.restart(service)


@pytest.fixture(scope="session")
def mallbots(stack):
    """mallbots("audit", "--json") runs the real command on the stack, and returns its process."""

    def run(*arguments):
        command = [sys.executable, "-m", "mallbots_cli", *arguments]
        environment = os.environ | {"MALLBOTS_HOME": str(stack.home)}
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    return run


@pytest.fixture
def slot(mall):
    """The id of an empty slot with three places. Afterwards the mall has no pickup hours again."""
    hours = {day: [["00:00", "24:00"]] for day in ("mon", "tue", "wed", "thu", "fri", "sat", "sun")}
    mall.admin.send("PUT", "/pickup/schedule", {"hours": hours, "capacity": 3}).raise_for_status()
    offered = mall.anonymous.read("/pickup/slots")["items"][2:]
    yield next(each["id"] for each in offered if each["remaining"] == 3)
    mall.admin.send("PUT", "/pickup/schedule", {"hours": {}}).raise_for_status()
