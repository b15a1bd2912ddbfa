"""A frozen part keeps its connections open and answers on none. Afterwards all must work again."""

import re
import time
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest

from mallbots_cli import topology
from tests.drills.evidence import Evidence
from tests.drills.groups import Group
from tests.drills.sale import Sale
from tests.support.waiting import eventually

# Shorter and longer than each of the sessions, heartbeats and request timeouts involved.
TWENTY = [5, 20, 60, 10, 30, 90, 3, 20, 45, 8, 15, 65, 20, 6, 35, 12, 75, 25, 2, 20]
# Longer than a consumer's session, so the broker has given its partitions up.
PAST_A_SESSION = 8


@pytest.fixture(autouse=True)
def _nothing_needs_a_restart(stack):
    """No loop dies and no process exits, but for one crash that is librdkafka's.

    When a thawed broker takes its partitions back, librdkafka 2.16 can read past an array in
    rd_kafka_metadata_update_op: https://github.com/confluentinc/librdkafka/issues/5280.
    That is a kill like any other, and the service starts again.
    """
    logs = [Evidence(stack).log_from_now(service) for service in topology.WITH_DATABASE]
    supervisors = stack.log_path("kafka").with_stem("supervisor")
    start = len(supervisors.read_text())
    yield
    assert not any("loop died" in log() for log in logs)
    for name, cause in re.findall(r"exited: (\S+) \((.*)\)", supervisors.read_text()[start:]):
        assert name in topology.WITH_DATABASE, cause
        assert "SIGSEGV" in cause, name
        print(f"{name} was {cause}")


def until_all_deliver(mall):
    """Wait for a new pulse to go through each service's outbox, Debezium and consumer."""
    since = datetime.now(UTC)

    def all_have():
        for service in topology.WITH_DATABASE:
            through = mall.admin.read(f"/ops/{service}/status")["delivered_through"]
            assert datetime.fromisoformat(through) > since, f"{service} is deaf"
        return True

    eventually(all_have, 90)


def freeze_amid_a_sale(stack, mall, cards, name, seconds):
    sale = Sale(mall, cards)
    orders = sale.place()
    with stack.frozen(name):
        time.sleep(seconds)
    until_all_deliver(mall)
    sale.finish(orders)


def until_heard(replicas, text):
    for group in replicas:
        group.send(text)
    eventually(lambda: all(text in replica.heard for replica in replicas.values()))


def test_every_service_consumes_again_after_kafka_has_frozen(stack, mall, cards):
    freeze_amid_a_sale(stack, mall, cards, "kafka", PAST_A_SESSION)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["connect", "postgres-ordering", "postgres-depot", "cosec"])
def test_orders_finish_after_another_part_has_frozen(stack, mall, cards, name):
    freeze_amid_a_sale(stack, mall, cards, name, 70)


@pytest.mark.slow
@pytest.mark.timeout(3600)
def test_twenty_freezes_of_kafka_in_a_row_leave_every_consumer_working(stack, mall, cards):
    """Ten more consumers make it sharper. Half are classic ones, which need their watchdog."""
    with ExitStack() as groups:
        replicas = {}
        for protocol in ["consumer", "classic"] * 5:
            group = groups.enter_context(Group(stack.kafka))
            replicas[group] = group.join({"group.protocol": protocol})
        until_heard(replicas, "before")

        for number, seconds in enumerate(TWENTY, 1):
            began = time.monotonic()
            freeze_amid_a_sale(stack, mall, cards, "kafka", seconds)
            until_heard(replicas, f"after {number}")
            assert all(replica.alive for replica in replicas.values())
            replaced = [replica.subscriber.replacements for replica in replicas.values()]
            took = time.monotonic() - began - seconds
            print(
                f"Freeze {number}, {seconds} s: all checked {took:.0f} s later. "
                f"Replaced so far: {sum(replaced[::2])} consumer, {sum(replaced[1::2])} classic"
            )
