"""SIGKILL at each moment when one system knows something that the next does not yet."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import pytest

from mallbots_cli.stack.home import Home
from tests.drills.evidence import HEARS_ON, ORDER_EVENTS, REPLIES, Evidence
from tests.drills.gate import BEFORE_COMMIT, INSIDE_COMMIT, closed_gate
from tests.drills.sale import Sale
from tests.support.mall import answer, unique
from tests.support.waiting import eventually


def end_after_a_kill(gate, moment):
    if moment == BEFORE_COMMIT:
        gate.cut()
    return gate.open()


def kill_during_a_request(stack, request, moment):
    """Returns how ordering's transaction ended. The client must have been told nothing of it."""
    database = stack.databases["ordering"]
    with ThreadPoolExecutor() as client, closed_gate(database, ORDER_EVENTS, moment) as gate:
        response = client.submit(request)
        gate.until_reached()
        stack.kill("ordering")
        try:
            assert response.result().is_server_error
            return end_after_a_kill(gate, moment)
        finally:
            stack.wait_ready("ordering")


def test_an_order_killed_before_its_commit_leaves_nothing_and_can_be_sent_again(stack, mall, cards):
    sale, key = Sale(mall, cards), unique("key")

    def request():
        return sale.customer.try_order(sale.basket, sale.holds[0], key)

    assert kill_during_a_request(stack, request, BEFORE_COMMIT) == "aborted"

    assert Evidence(stack).orders_of(sale.customer) == []
    again = request()
    assert "Idempotent-Replayed" not in again.headers
    sale.finish([answer(again, 202)["id"]])


def test_an_order_committed_but_never_answered_goes_on_and_a_repeat_finds_it(stack, mall, cards):
    sale, key = Sale(mall, cards), unique("key")

    def request():
        return sale.customer.try_order(sale.basket, sale.holds[0], key)

    assert kill_during_a_request(stack, request, INSIDE_COMMIT) == "committed"

    [order] = Evidence(stack).orders_of(sale.customer)
    mall.until_order(order, "approved")
    again = request()
    assert (answer(again, 202)["id"], again.headers["Idempotent-Replayed"]) == (order, "true")
    sale.finish([order])


@pytest.mark.parametrize(
    ("service", "answers_on"),
    [("depot", REPLIES), pytest.param("cosec", HEARS_ON["customers"], marks=pytest.mark.slow)],
    ids=["depot", "cosec"],
)
@pytest.mark.parametrize(
    ("moment", "outcome"),
    [(BEFORE_COMMIT, "aborted"), (INSIDE_COMMIT, "committed")],
    ids=["before the commit", "between the commit and the offset"],
)
def test_a_message_whose_consumer_is_killed_takes_effect_once(
    stack, mall, cards, service, answers_on, moment, outcome
):
    sale, evidence = Sale(mall, cards), Evidence(stack)

    with closed_gate(stack.databases[service], answers_on, moment) as gate:
        orders = sale.place()
        gate.until_reached()
        message = evidence.until_sent_to(service, orders)
        stack.kill(service)
        try:
            assert evidence.passed(service, message) == []
            assert end_after_a_kill(gate, moment) == outcome
        finally:
            stack.wait_ready(service)

    evidence.until_answered_once(service, message)
    sale.finish(orders)


@contextmanager
def connect_killed_before_it_saves(stack):
    """Connect saves no position during the block, and is killed at its end.

    It normally saves every few seconds, which a kill could only race with.
    """
    file = Home(stack.home).data("connect") / "server.properties"
    usual = file.read_text()
    try:
        stack.stop("connect")
        file.write_text(f"{usual}offset.flush.interval.ms=3600000\n")
        stack.start("connect")
        yield
    finally:
        file.write_text(usual)
        stack.kill("connect")
        stack.wait_ready("connect")


@pytest.mark.slow
def test_what_a_killed_connect_publishes_again_has_no_second_effect(stack, mall, cards):
    sale, evidence = Sale(mall, cards, orders=3), Evidence(stack)

    with connect_killed_before_it_saves(stack):
        orders = sale.place()
        for order in orders:
            mall.until_order(order, "approved")
        answering = HEARS_ON.keys() - {"search", "notifications"}
        first = {name: evidence.until_sent_to(name, orders) for name in answering}

    def published_again(service):
        ids = {record.id for record in first[service]}
        records = evidence.records(HEARS_ON[service], orders)
        again = {r.id: r for r in records if r.id in ids and r not in first[service]}
        assert again.keys() == ids
        return list(again.values())

    for service in first:
        evidence.until_answered_once(service, eventually(partial(published_again, service)))
    sale.finish(orders)
