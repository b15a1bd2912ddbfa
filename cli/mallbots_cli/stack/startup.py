"""The order in which a stack comes up. Every step can be repeated."""

import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

import httpx
import psycopg

from mallbots_chassis.local.progress import step
from mallbots_cli import provision, topology
from mallbots_cli.failure import Failure
from mallbots_cli.stack import components, kafka, ports, upgrading
from mallbots_cli.stack.home import Home, State
from mallbots_cli.stack.supervisor import Supervisor
from mallbots_cli.stack.tools import Tools
from mallbots_cli.stack.watch import PATIENCE, Watch

_HEARTBEAT_SINCE = "SELECT 1 FROM pulse WHERE sent_at BETWEEN %s AND clock_timestamp()"
# A service on hold sends nothing.
_ON_HOLD = "SELECT 1 FROM service_hold"


def launch_supervisor(home: Home, before: State) -> State:
    """Take a block of ports by starting the supervisor on its first."""
    Supervisor(home, before).kill_orphans()
    for block in ports.free_blocks(before.supervisor_port):
        assigned = ports.assign(components.listeners(before), block, before.ports)
        state = replace(before, supervisor_port=block, ports=assigned)
        home.save(state)
        if Supervisor(home, state).launch():
            return state
    raise Failure(f"no block of ports is free from {ports.BLOCKS.start} to {ports.BLOCKS.stop}")


def start_components(tools: Tools, home: Home, state: State, *names: str) -> None:
    """Start those that are stopped, without waiting until they are ready."""
    supervisor = Supervisor(home, state)

    def start(name: str) -> None:
        if supervisor.processes()[name].state in ("stopped", "stopping"):
            supervisor.define(name, components.prepare(name, tools, home, state))
            supervisor.start(name)

    with ThreadPoolExecutor(max_workers=4) as pool:
        list(pool.map(start, names))


def bring_up(tools: Tools, home: Home, state: State) -> None:
    began = datetime.now(UTC)
    start = partial(start_components, tools, home, state)
    everything, databases = components.names(state), components.databases(state)
    watch = Watch(home, state, everything)
    supervisor, outdated = Supervisor(home, state), upgrading.outdated(home, state)
    connect_was_running = "connect" in supervisor.pids()
    with step("Starting Postgres and Kafka"):
        start("kafka", *databases)
        last = [*state.with_database, "connect-restarter"]
        start(*(name for name in everything if name not in last))
        watch.until_ready(*databases)
    with step("Migrating the databases"):
        upgrading.migrate(home, state)
    with step("Creating the topics"):
        watch.until_ready("kafka")
        topics = topology.topics_of(state.project.topic_kinds) if state.project else topology.TOPICS
        broker = {"bootstrap.servers": state.address("kafka")}
        provision.topics(broker, kafka.PARTITIONS, 1, topics)
        # Kafka has lost its data. Connect keeps its own there, and makes its topics only at start.
        if connect_was_running and not provision.has_topic(broker, kafka.CONNECT_CONFIGS):
            supervisor.stop(["connect"])
            start("connect")
    with step("Starting the services and Debezium"):
        start(*last)
        watch.until_ready("connect")
        with httpx.Client(base_url=state.url("connect"), trust_env=False) as connect:
            for service, database_url in state.databases.items():
                provision.connector(connect, service, database_url)
        watch.until_ready(*everything)
        # Only now, because the ingress and the console have had to answer for the rest.
        for name, pid in outdated.items():
            if supervisor.pids().get(name) == pid:
                supervisor.stop([name])
                start(name)
                watch.until_ready(name)
        upgrading.record_the_release(home)
    with step("Sending a message round through each outbox"):
        _see_each_deliver(state, watch, began)
    if held := [name for name, url in state.databases.items() if _has_a_row(url, _ON_HOLD)]:
        print(f"On hold: {', '.join(held)}. Run `mallbots recover`.", file=sys.stderr)


def _see_each_deliver(state: State, watch: Watch, since: datetime) -> None:
    from mallbots_cli.stack import early_heartbeat  # It loads SQLAlchemy, which only `up` needs.

    silent = {name: url for name, url in state.databases.items() if not _has_delivered(url, since)}
    for service, database_url in silent.items():
        early_heartbeat.send(service, database_url, state.address("kafka"))
    for service, database_url in silent.items():
        if not watch.until(partial(_has_delivered, database_url, since)):
            raise watch.failure("connect", f"delivered nothing to {service} in {PATIENCE} s")


def _has_delivered(database_url: str, since: datetime) -> bool:
    # Read from its database, because the route that shows this needs an issuer.
    return _has_a_row(database_url, f"{_HEARTBEAT_SINCE} UNION ALL {_ON_HOLD}", since)


def _has_a_row(database_url: str, query: str, *parameters: object) -> bool:
    try:
        with psycopg.connect(database_url, connect_timeout=2) as connection:
            return connection.execute(query, parameters).rowcount > 0
    except psycopg.OperationalError:
        return False
