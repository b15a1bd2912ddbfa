"""The chassis's consumer and its watchdog, on a real broker with no service around them."""

import threading
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest
from confluent_kafka import Consumer, ConsumerGroupType

from mallbots_chassis.local.downloads import cache_folder, cached
from mallbots_chassis.messaging import gauges, kafka
from mallbots_chassis.messaging.consumer_watchdog import EVERY_SECONDS, Deaf, Watchdog
from mallbots_chassis.refusal import Unavailable
from mallbots_cli.stack import Stack, components, maven, startup, tools
from mallbots_cli.stack.home import Home
from mallbots_cli.stack.supervisor import Supervisor
from tests.chaos.links import Link
from tests.drills.groups import Group
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

# What release 0.1.0 joins with.
RELEASED = {"session.timeout.ms": 10_000, "partition.assignment.strategy": "cooperative-sticky"}
A_MINUTE = 60 // EVERY_SECONDS
KAFKA_3 = """
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>mallbots</groupId><artifactId>kafka-3</artifactId><version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId><version>3.6.2</version>
    </dependency>
  </dependencies>
</project>
"""


@pytest.fixture(autouse=True)
def _audited():
    """There are no books to audit."""


@contextmanager
def lone_broker(folder, *properties, **other_tools):
    home, stack = Home(folder), Stack(folder)
    home.create()
    try:
        state = startup.launch_supervisor(home, home.load())
        program = components.prepare("kafka", replace(tools.install(), **other_tools), home, state)
        overrides = [word for each in properties for word in ("--override", each)]
        Supervisor(home, state).define(
            "kafka", replace(program, command=program.command + overrides)
        )
        stack.start("kafka")
        yield stack
    finally:
        stack.down(wipe=True)


@pytest.fixture(scope="module")
def broker(tmp_path_factory):
    with lone_broker(tmp_path_factory.mktemp("broker")) as stack:
        yield stack


@pytest.fixture
def group(broker):
    with Group(broker.kafka) as group:
        yield group


@pytest.fixture
def deafen(monkeypatch):
    """deafen() makes the consumers of that moment drop all records; for_good, later ones too."""
    made, for_all = [], threading.Event()

    class Deafenable(Consumer):
        deaf = False

        def poll(self, timeout):
            record = super().poll(timeout)
            return None if self.deaf or for_all.is_set() else record

    def make(config):
        made.append(Deafenable(config))
        return made[-1]

    def deafen(for_good=False):
        for consumer in made:
            consumer.deaf = True
        if for_good:
            for_all.set()

    monkeypatch.setattr(kafka, "Consumer", make)
    return deafen


def hears(group, replica, text, **how):
    group.send(text, **how)
    return eventually(lambda: text in replica.heard)


def watch(replica, steps):
    """Run a watchdog without its pauses, and return how often it asked for a replacement."""
    asked = []
    replica.subscriber.replace = lambda: asked.append(True)
    watchdog = Watchdog(replica.subscriber)
    for _ in range(steps):
        watchdog.step()
    return len(asked)


@pytest.mark.parametrize(
    ("options", "protocol"),
    [
        ({}, "CONSUMER"),
        ({"max.poll.interval.ms": 6000}, "CONSUMER"),
        ({"group.protocol": "consumer", "session.timeout.ms": 6000}, "CONSUMER"),
        ({"group.protocol": "classic"}, "CLASSIC"),
        ({"session.timeout.ms": 6000}, "CLASSIC"),
        ({"heartbeat.interval.ms": 1000}, "CLASSIC"),
        ({"partition.assignment.strategy": "range"}, "CLASSIC"),
    ],
)
def test_it_joins_with_the_consumer_protocol_unless_an_option_needs_the_classic_one(
    group, options, protocol
):
    replica = group.join(options, watched=False)
    assert hears(group, replica, "hello")
    assert group.described().type == ConsumerGroupType[protocol]
    eventually(lambda: not replica.subscriber.misses_a_record())


def joins_with_the_classic_protocol(broker):
    with Group(broker.kafka) as group:
        replica = group.join()
        assert hears(group, replica, "hello")
        assert group.described().type == ConsumerGroupType.CLASSIC
        assert (replica.alive, replica.subscriber.replacements) == (True, 0)
        eventually(lambda: not replica.subscriber.misses_a_record())


def test_it_joins_with_the_classic_protocol_if_the_broker_has_the_other_turned_off(tmp_path):
    with lone_broker(tmp_path, "group.coordinator.rebalance.protocols=classic") as broker:
        joins_with_the_classic_protocol(broker)


def test_it_joins_with_the_classic_protocol_on_kafka_3(tmp_path):
    def fetch(folder):
        pom = tmp_path / "pom.xml"
        pom.write_text(KAFKA_3)
        repository = cache_folder() / "maven"
        maven.copy_dependencies(pom, folder / "jars", tools.install().programs, repository)

    jars = cached("kafka-3", KAFKA_3, "Kafka 3", fetch) / "jars"
    with lone_broker(tmp_path, kafka_jars=jars) as broker:
        joins_with_the_classic_protocol(broker)


@pytest.mark.parametrize("order", [(RELEASED, {}), ({}, RELEASED)], ids=["upgrade", "rollback"])
def test_it_shares_a_group_with_a_consumer_of_the_first_release(broker, order):
    with Group(broker.kafka, partitions=2) as group:
        first = group.join(order[0], watched=False)
        group.until_shared(2)
        second = group.join(order[1], watched=False)
        group.until_shared(1, 1)
        group.send("hello")
        eventually(lambda: first.heard == second.heard == ["hello"])


def test_a_deaf_consumer_is_found_within_a_minute_and_its_replacement_misses_nothing(group, deafen):
    replica = group.join(watched=False)
    hears(group, replica, "before")
    eventually(lambda: replica.subscriber.lag() == 0)
    replace_it = replica.subscriber.replace
    deafen()
    group.send("unheard")
    eventually(replica.subscriber.misses_a_record)

    # With two steps to spare, for the replacement to join.
    assert watch(replica, A_MINUTE - 2) == 1
    replace_it()

    eventually(lambda: replica.heard == ["before", "unheard"])
    samples = [s for metric in gauges.of_kafka(replica.subscriber) for s in metric.samples]
    assert {s.name: s.value for s in samples}["mallbots_consumer_replacements_total"] == 1


def test_the_watchdog_gives_up_if_replacements_do_not_help(group, deafen):
    deafen(for_good=True)
    replica = group.join(watched=False)
    group.send("unheard")
    group.until_shared(1)
    eventually(replica.subscriber.misses_a_record)

    assert watch(replica, 2 * A_MINUTE) > 1
    with pytest.raises(Deaf):
        watch(replica, 3 * A_MINUTE)


def test_a_consumer_that_stays_deaf_fails_liveness_unaided(group, deafen):
    deafen(for_good=True)
    replica = group.join()
    group.send("unheard")

    eventually(lambda: replica.subscriber.replacements, 120)
    assert replica.alive
    eventually(lambda: not replica.alive, 300)


@pytest.mark.parametrize("options", [{}, RELEASED], ids=["consumer", "classic"])
def test_neither_a_replica_without_its_database_nor_one_without_a_partition_is_deaf(group, options):
    waiting = group.join(options, watched=False)
    hears(group, waiting, "before")
    spare = group.join(options, watched=False)
    group.until_shared(0, 1)
    waiting.database_is_down = spare.database_is_down = True
    group.send("stuck")
    eventually(lambda: waiting.has_waited or spare.has_waited)

    assert spare.subscriber.lag() > 0
    assert (watch(waiting, A_MINUTE), watch(spare, A_MINUTE)) == (0, 0)
    waiting.database_is_down = spare.database_is_down = False


def test_a_replica_is_not_deaf_while_a_rebalance_waits_for_another(broker):
    with Group(broker.kafka, partitions=2) as group:
        waiting, leaving = (group.join(RELEASED, watched=False) for _ in range(2))
        group.until_shared(1, 1)
        waiting.database_is_down = leaving.database_is_down = True
        group.send("stuck")
        eventually(lambda: waiting.has_waited and leaving.has_waited)
        leaving.close()
        joining = group.join(RELEASED, watched=False)
        group.until_shared(0, 1)

        eventually(lambda: not joining.subscriber.misses_a_record())
        assert watch(joining, A_MINUTE) == 0
        waiting.database_is_down = False


def test_the_marker_that_ends_a_transaction_is_no_missed_record(group):
    replica = group.join(watched=False)
    hears(group, replica, "hello", in_a_transaction=True)

    eventually(lambda: replica.subscriber.lag() == 1 and not replica.subscriber.misses_a_record())
    assert watch(replica, A_MINUTE) == 0


def test_a_consumer_whose_connections_are_cut_gets_no_verdict_and_comes_back(broker, group):
    with closing(Link(int(broker.kafka.split(":")[1]), is_kafka=True)) as link:
        replica = group.join({"bootstrap.servers": link.address}, watched=False)
        hears(group, replica, "before")
        with link.cut():
            group.send("meanwhile")
            with pytest.raises(Unavailable):
                replica.subscriber.misses_a_record()
            assert replica.heard == ["before"]
        eventually(lambda: "meanwhile" in replica.heard)
        assert link.in_use
        replica.close()


def test_a_frozen_broker_gives_no_verdict(broker, group):
    replica = group.join(watched=False)
    hears(group, replica, "before")
    with broker.frozen("kafka"), pytest.raises(Unavailable):
        replica.subscriber.misses_a_record()
    assert hears(group, replica, "after")
