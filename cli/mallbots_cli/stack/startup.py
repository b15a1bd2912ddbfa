"""The order in which a stack comes up. Every step can be repeated."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from threading import Lock

import httpx
from pydantic import SecretStr

from mallbots_cli import provision, topology
from mallbots_cli.client import Client, Unavailable
from mallbots_cli.failure import Failure
from mallbots_cli.stack import components, issuer, kafka, ports
from mallbots_cli.stack.home import Home, State
from mallbots_cli.stack.progress import step
from mallbots_cli.stack.supervisor import Supervisor
from mallbots_cli.stack.tools import Tools
from mallbots_cli.stack.watch import PATIENCE, Watch

# Alembic keeps the migration under way in module globals.
_ALEMBIC = Lock()


def launch_supervisor(home: Home, before: State) -> State:
    """Take a block of ports by starting the supervisor on its first."""
    Supervisor(home, before).kill_orphans()
    for block in ports.free_blocks(before.supervisor_port):
        assigned = ports.assign(components.LISTENERS, block, before.ports)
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
    watch = Watch(home, state, components.NAMES)
    with step("Starting Postgres and Kafka"):
        start("kafka", *components.DATABASES, "issuer", "ingress", "mail")
        start("connect", "cards", "console")
        watch.until_ready(*components.DATABASES)
    with step("Migrating the databases"):
        for service, database_url in state.databases.items():
            _migrate(service, database_url)
    with step("Creating the topics"):
        watch.until_ready("kafka")
        provision.topics({"bootstrap.servers": state.address("kafka")}, kafka.PARTITIONS, 1)
    with step("Starting the services and Debezium"):
        start(*topology.SERVICES, "connect-restarter")
        watch.until_ready("connect")
        with httpx.Client(base_url=state.url("connect"), trust_env=False) as connect:
            for service, database_url in state.databases.items():
                provision.connector(connect, service, database_url)
        watch.until_ready(*components.NAMES)
    api = Client(
        state.url("ingress"), issuer.of(home, state).sign("up", ["admin"], 3600), patience=0
    )
    with step("Sending a message round through each outbox"), api:
        for service in topology.WITH_DATABASE:
            if not watch.until(partial(_has_delivered, api, service, began)):
                raise watch.failure("connect", f"delivered nothing to {service} in {PATIENCE} s")


def _migrate(service: str, database_url: str) -> None:
    # In this process, which saves starting an interpreter for each service.
    from mallbots_chassis.schema import upgrade
    from mallbots_chassis.settings import DatabaseSettings

    try:
        with _ALEMBIC:
            upgrade(f"mallbots_{service}", DatabaseSettings(database_url=SecretStr(database_url)))
    except Exception as error:  # A migration is arbitrary code.
        raise Failure(f"migrating the database of {service} failed: {error}") from error


def _has_delivered(api: Client, service: str, since: datetime) -> bool:
    try:
        delivered = api.status(service).delivered_through
    except Unavailable:
        return False
    return delivered is not None and delivered > since
