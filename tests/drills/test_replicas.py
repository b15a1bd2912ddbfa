"""Kafka moves partitions between replicas whenever it likes, even with a message in hand."""

import json
import subprocess
import sys

import pytest

from mallbots_chassis.local.ports import any_free
from tests.drills.evidence import REPLIES, Evidence
from tests.drills.gate import BEFORE_COMMIT, INSIDE_COMMIT, closed_gate
from tests.drills.sale import Sale
from tests.support.waiting import eventually

# Enough that each partition has several, so whichever is read first makes a batch.
BACKLOG = 20


@pytest.fixture
def start_replica(stack, tmp_path):
    """Starts a second depot, which takes its share of the messages but no requests."""
    replicas = []

    def start():
        environment = stack.environment("depot") | {"MALLBOTS_PORT": str(any_free())}
        command = [sys.executable, "-m", "mallbots_cli", "serve", "depot"]
        with (tmp_path / "replica.log").open("ab") as log:
            replicas.append(subprocess.Popen(command, env=environment, stdout=log, stderr=log))
        return replicas[-1]

    yield start
    for replica in replicas:
        replica.terminate()
        replica.wait()


@pytest.fixture
def _short_poll_limit(stack):
    options = {"max.poll.interval.ms": 6000}
    stack.restart("depot", {"MALLBOTS_KAFKA_OPTIONS": json.dumps(options)})
    yield
    stack.restart("depot")


def pid_of(stack, name):
    return stack.status()["components"][name]["pid"]


def test_of_two_consumers_that_hold_one_message_the_second_waits_and_drops_it(
    stack, mall, cards, start_replica, tmp_path
):
    sale, evidence = Sale(mall, cards), Evidence(stack)

    with closed_gate(stack.databases["depot"], REPLIES, BEFORE_COMMIT) as gate:
        orders = sale.place()
        gate.until_reached()
        # Kafka takes a frozen consumer for dead, and hands its message to the other.
        with stack.frozen("depot"):
            start_replica()
            assert "INSERT INTO inbox" in gate.until_another_waits_behind()
        assert gate.open() == "committed"

    evidence.until_answered_once("depot", evidence.until_sent_to("depot", orders))
    assert "duplicates dropped" in (tmp_path / "replica.log").read_text()
    sale.finish(orders)


@pytest.mark.slow
def test_a_replica_that_joins_during_a_batch_takes_its_share_and_repeats_nothing(
    stack, mall, cards, stopped, start_replica
):
    sale, evidence = Sale(mall, cards, orders=BACKLOG), Evidence(stack)

    with closed_gate(stack.databases["depot"], REPLIES, INSIDE_COMMIT) as gate:
        with stopped("depot"):
            orders = sale.place()
            commands = evidence.until_sent_to("depot", orders)
        gate.until_reached()
        start_replica()
        eventually(lambda: len(evidence.consumers("depot")) == 2)
        assert gate.outcome() == "in progress"
        assert gate.open() == "committed"
        assert gate.messages_answered() > 1

    eventually(lambda: [share > 0 for share in evidence.consumers("depot")] == [True, True])
    evidence.until_answered_once("depot", commands)
    sale.finish(orders)


@pytest.mark.slow
def test_the_batch_of_a_replica_that_dies_for_good_goes_to_the_survivor(
    stack, mall, cards, stopped, start_replica
):
    sale, evidence = Sale(mall, cards, orders=BACKLOG), Evidence(stack)

    with closed_gate(stack.databases["depot"], REPLIES, INSIDE_COMMIT) as gate:
        with stopped("depot"):
            orders = sale.place()
            commands = evidence.until_sent_to("depot", orders)
            replica = start_replica()
            gate.until_reached()
            survivors_log = evidence.log_from_now("depot")
        eventually(lambda: len(evidence.consumers("depot")) == 2)
        replica.kill()
        replica.wait()
        assert evidence.passed("depot", commands) == []
        assert gate.open() == "committed"
        assert gate.messages_answered() > 1

    evidence.until_answered_once("depot", commands)
    assert "duplicates dropped" in survivors_log()
    sale.finish(orders)


@pytest.mark.slow
@pytest.mark.usefixtures("_short_poll_limit")
def test_a_consumer_that_stalls_past_the_poll_limit_rejoins_by_itself(stack, mall, cards):
    sale, evidence = Sale(mall, cards), Evidence(stack)
    pid, log = pid_of(stack, "depot"), evidence.log_from_now("depot")

    with closed_gate(stack.databases["depot"], REPLIES, BEFORE_COMMIT) as gate:
        orders = sale.place()
        gate.until_reached()
        command = evidence.until_sent_to("depot", orders)
        eventually(lambda: evidence.consumers("depot") == [])
        assert evidence.passed("depot", command) == []
        assert gate.open() == "committed"

    evidence.until_answered_once("depot", command)
    sale.finish(orders)
    assert "maximum poll interval" in log()
    assert pid_of(stack, "depot") == pid
