"""A message that cannot be handled holds up no other, and the commands give a way out of it."""

import json

import pytest
from confluent_kafka import Producer

from mallbots_cli.stack.kafka import PARTITIONS
from tests.drills.evidence import Evidence
from tests.support.jamming import failing_to_reserve, in_depot
from tests.support.mall import answer, at_once, unique
from tests.support.waiting import eventually

TOPIC = "mallbots.depot.commands"
RESERVE = "mallbots.depot.create-shopping-list"
LETTERS = "/ops/depot/dead-letters"
PRICE = 300


@pytest.fixture(autouse=True)
def _no_letter_left(mall):
    yield
    while left := eventually(lambda: mall.admin.read(LETTERS))["items"]:
        for letter in left:
            answer(mall.admin.post(f"{LETTERS}/{letter['id']}/archive", {"reason": "A drill"}))


@pytest.fixture
def run(mallbots):
    """The output of a command that must succeed."""

    def output(*arguments):
        command = mallbots(*arguments)
        assert command.returncode == 0, command.stderr
        return command.stdout

    return output


@pytest.fixture
def buy(mall):
    customer = mall.customer()
    return lambda product: customer.order({product: 1}, customer.hold(PRICE))


def poison(stack, key, type_, value, partitions=range(PARTITIONS)):
    """By default on every partition, so that it is ahead of whatever order comes next."""
    producer = Producer({"bootstrap.servers": stack.kafka})
    for partition in partitions:
        headers = {"ce_id": unique("message"), "ce_type": type_}
        producer.produce(TOPIC, value, key, partition, headers=headers)
    assert producer.flush(30) == 0


def partition_of(stack, order):
    """Where Kafka really has the order's first command to depot."""
    return Evidence(stack).until_sent_to("depot", [order])[0].partition


def about(key, letters):
    return [letter for letter in letters if letter["headers"].get("ce_subject") == key]


def until_letter(mall, key, status):
    return eventually(lambda: about(key, mall.admin.read(f"{LETTERS}?status={status}")["items"]))[0]


def test_a_malformed_record_and_an_unknown_version_hold_up_no_order(stack, mall, buy, run):
    malformed, too_new = unique("malformed"), unique("too-new")
    poison(stack, malformed, f"{RESERVE}.v1", b"\xff\x00{not json")
    poison(stack, too_new, f"{RESERVE}.v2", b"{}")

    mall.until_order(buy(mall.product(PRICE, on_hand=1)), "approved")

    eventually(lambda: len(mall.admin.read(LETTERS)["items"]) >= 2 * PARTITIONS)
    letters = json.loads(run("dead-letters", "--json"))
    for key, cause in ((malformed, "Invalid JSON"), (too_new, f"unknown version: {RESERVE}.v2")):
        found = [(each["service"], cause in each["error"]) for each in about(key, letters)]
        assert found == [("depot", True)] * PARTITIONS


@pytest.mark.slow
def test_a_letter_is_shown_as_text_and_once_archived_is_kept_with_its_reason(stack, mall, run):
    key, hostile = unique("hostile"), "\x1b[2J[bold]\x9b"
    poison(stack, key, f"{hostile}.v1", hostile.encode(), partitions=[0])
    id_ = until_letter(mall, key, "dead")["id"]

    for output in (run("dead-letters", "depot"), run("dead-letters", "show", "depot", id_)):
        assert id_ in output
        assert r"\x1b[2J[bold]\x9b" in output
        assert output.replace("\n", "").isprintable()
    run("dead-letters", "archive", "depot", id_, "--reason", "Not one of ours")

    assert run("dead-letters", "replay", "depot", "--all").endswith(": 0\n")
    archived = json.loads(run("dead-letters", "list", "depot", "--status", "archived", "--json"))
    assert [each["archive_reason"] for each in about(key, archived)] == ["Not one of ours"]


@pytest.mark.slow
def test_a_long_list_is_whole_and_a_service_that_is_down_does_not_hide_it(
    stack, mall, mallbots, stopped
):
    key, more_than_a_page = unique("flood"), 210
    poison(stack, key, f"{RESERVE}.v1", b"", partitions=[0] * more_than_a_page)
    eventually(lambda: mall.admin.read("/ops/depot/status")["dead_letters"] >= more_than_a_page)

    with stopped("customers"):
        listing = mallbots("dead-letters", "--json")

    ids = [letter["id"] for letter in about(key, json.loads(listing.stdout))]
    assert len(ids) == len(set(ids)) == more_than_a_page
    assert listing.returncode == 1
    assert "customers: GET /api/v1/ops/customers/dead-letters answered 503" in listing.stderr


def test_orders_pass_one_whose_handler_keeps_failing_and_it_follows_once_mended(stack, mall, buy):
    jammed, tea = mall.product(PRICE, on_hand=1), mall.product(PRICE)

    with failing_to_reserve(stack, jammed):
        held_up = buy(jammed)
        letter = until_letter(mall, held_up, "parked")
        partition = partition_of(stack, held_up)
        # An order's id decides its partition, so it may take a few to land behind the failing one.
        behind = eventually(lambda: partition_of(stack, order := buy(tea)) == partition and order)

        mall.until_order(behind, "approved")

        assert "the shelf is jammed" in letter["error"]
        assert mall.admin.read(f"{LETTERS}/{letter['id']}")["status"] == "parked"
        assert mall.admin.read(f"/orders/{held_up}")["status"] == "pending"

    mall.until(f"{LETTERS}/{letter['id']}", "resolved")
    mall.until_order(held_up, "approved")
    assert mall.stock(jammed) == {"on_hand": 1, "reserved": 1}


@pytest.mark.slow
def test_a_dead_letter_that_is_replayed_twice_takes_effect_once(stack, mall, buy, run, shorten):
    shorten("depot", retry_delay=0.01)
    jammed = mall.product(PRICE, on_hand=5)
    with failing_to_reserve(stack, jammed):
        order = buy(jammed)
        until_letter(mall, order, "dead")
        letter = about(order, json.loads(run("dead-letters", "--json")))[0]
    assert "the shelf is jammed" in letter["error"]
    assert letter["attempts"] == 8

    at_once(lambda which: run("dead-letters", "replay", "depot", which), [letter["id"], "--all"])

    mall.until(f"{LETTERS}/{letter['id']}", "resolved")
    assert "already handled" in run("dead-letters", "replay", "depot", letter["id"])
    mall.until_order(order, "approved")
    assert mall.stock(jammed) == {"on_hand": 5, "reserved": 1}
    # Depot remembers its answer, so only the number of replies shows how often the handler ran.
    replies = "SELECT type FROM outbox WHERE causation_id = %s AND topic = 'mallbots.cosec.replies'"
    message = letter["headers"]["ce_id"]
    assert in_depot(stack, replies, message) == [("mallbots.reply.succeeded.v1",)]


@pytest.mark.slow
def test_a_stuck_saga_is_listed_shown_retried_and_aborted(
    mall, buy, run, mallbots, shorten, stopped
):
    tea = mall.product(PRICE, on_hand=1)
    shorten("cosec", step_timeout=1)

    with stopped("depot"):
        order = buy(tea)
        mall.until_awaiting(order, "CreateShoppingList")
        saga = eventually(lambda: (found := mall.sagas(order)["CreateOrder"])["stuck"] and found)

        [line] = [line for line in run("sagas").splitlines() if saga["id"] in line]
        assert "No reply to CreateShoppingList." in line
        assert "Sent CreateShoppingList again" in run("sagas", "retry", saga["id"])
        assert "is compensating" in run("sagas", "abort", order)
        assert mall.until_order(order, "rejected")["reason"] == "aborted"

    mall.until_off(order, "rejected")
    assert mall.stock(tea) == {"on_hand": 1, "reserved": 0}
    [shown] = json.loads(run("sagas", "show", order, "--json"))
    assert {"timed_out", "retried", "aborted"} <= {entry["kind"] for entry in shown["history"]}
    assert saga["id"] not in run("sagas")
    too_late = mallbots("sagas", "retry", saga["id"])
    assert too_late.returncode == 1
    assert "saga_finished" in too_late.stderr
