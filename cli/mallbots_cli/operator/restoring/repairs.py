"""Commands that work on one service's own database: in its pod, or on the local stack."""

import os
import sys
from collections.abc import Iterable
from datetime import datetime
from importlib import import_module
from time import monotonic
from typing import Annotated

import sqlalchemy as sa
import typer
from pydantic import SecretStr

from mallbots_chassis.messaging import replication_slot, republishing
from mallbots_chassis.observability.telemetry import start_logging
from mallbots_chassis.restore import hold as holding
from mallbots_chassis.restore.published_states import publish_states
from mallbots_chassis.service import Service
from mallbots_chassis.settings import DatabaseSettings
from mallbots_chassis.storage.database import connect
from mallbots_chassis.storage.schema_guard import DatabaseIsNewer, applied, driver_of
from mallbots_cli import topology
from mallbots_cli.failure import Failure
from mallbots_cli.stack import Stack
from mallbots_cli.terminal import printable
from mallbots_cli.waiting import wait_until

Name = Annotated[str, typer.Argument(metavar="SERVICE")]


def republish(
    service: Name,
    wait: Annotated[float, typer.Option(min=0, help="Seconds to wait for Debezium.")] = 120,
    from_state: Annotated[
        bool,
        typer.Option("--from-state", help="Then publish each aggregate as its tables have it."),
    ] = False,
) -> None:
    """Send a service's outbox again, first replacing its slot if that is lost. Safe to repeat."""
    app = _open(service)
    database = app.database
    if database.run(holding.find):
        raise Failure(
            f"{service} is on hold: `mallbots recover {service}` publishes what is needed"
        )

    def is_read() -> bool:
        found = replication_slot.find(database)
        if found and found.is_lost and not found.active:
            print(f"Dropping the lost slot {found.name}")
            replication_slot.drop(database, found)
        return found is not None and found.active and not found.is_lost

    # Rows written before the slot exists would not be in its stream.
    if not wait_until(is_read, wait):
        raise Failure(f"Debezium is not reading the outbox of {service}: see Kafka Connect")
    print(f"Republished {_count(republishing.republish(database)):,} messages of {service}")
    if from_state:
        steps = (n for kind in app.recovery.published for n in publish_states(database, kind))
        print(f"Published {_count(steps):,} states of {service} from its tables")


def rebuild(service: Name) -> None:
    """Rebuild a service's copies from the event topics, while it keeps answering."""
    app = _open(service)
    if not app.inbox.copied_topics:
        raise Failure(f"{service} keeps no copies of other services' data")
    batches = app.subscriber.read_from_the_start(app.inbox.copied_topics)
    lost: dict[str, str] = {}
    count = _count(app.inbox.copy_again(batch, lost) for batch in batches)
    print(f"Rebuilt {service} from {count:,} events")
    senders = ", ".join(topic.split(".")[1] for topic in app.inbox.copied_topics)
    remedy = f"`mallbots republish SERVICE --from-state` for {senders}"
    if app.detector.kafka_has_lost_records():
        print(f"Kafka is younger than {service}. Unless you have, run {remedy}", file=sys.stderr)
    if lost:
        lines = [printable(f"{key}: {cause}") for key, cause in sorted(lost.items())]
        raise Failure("\n  ".join([f"the newest state of these is lost. Run {remedy}", *lines]))


def hold(
    service: Name,
    since: Annotated[
        datetime | None,
        typer.Option(
            formats=["%Y-%m-%dT%H:%M:%S%z"],
            metavar="TIME",
            help="The moment that it went back to, or any earlier, as in 2027-01-31T09:30:00Z.",
        ),
    ] = None,
) -> None:
    """Put a service on hold, after a restore that it cannot notice. It need not be running."""
    _must_be_known(service)
    url = os.environ.get("MALLBOTS_DATABASE_URL") or _local_stack().databases[service]
    engine = connect(DatabaseSettings(database_url=SecretStr(url)))
    try:
        with engine.begin() as connection:
            _must_be_its_own(service, applied(driver_of(connection)))
            holding.place_by_hand(connection, since)
    except sa.exc.OperationalError as error:
        raise Failure(f"cannot reach the database of {service}: {error.orig}") from None
    except sa.exc.ProgrammingError:
        raise Failure(f"its database lacks a table: run `mallbots migrate {service}`") from None
    print(f"{service} is on hold. Next: `mallbots recover {service}`.")


def _open(service: str) -> Service:
    """The service as it is configured, but neither serving nor consuming."""
    _must_be_known(service)
    if "MALLBOTS_DATABASE_URL" not in os.environ:
        os.environ.update(_local_stack().environment(service))
    start_logging(service, "WARNING")
    app: Service = import_module(f"mallbots_{service}.app").create_app()
    try:
        app.check_before_serving(f"mallbots_{service}")
    except DatabaseIsNewer as newer:
        _must_be_its_own(service, newer.applied)
        raise
    return app


def _must_be_known(service: str) -> None:
    if service not in topology.WITH_DATABASE:
        raise Failure(f"{service!r} is not one of: {', '.join(topology.WITH_DATABASE)}")


def _must_be_its_own(service: str, revisions: Iterable[str]) -> None:
    if not any(revision.startswith(f"{service}_") for revision in revisions):
        raise Failure(f"this database is not that of {service}: run this in its own pod")


def _local_stack() -> Stack:
    stack = Stack.from_environment()
    if not stack.running:
        raise Failure("run this in the service's pod, or start the local stack")
    if not stack.is_mall:
        raise Failure("this is for the mall's services, and this stack runs others")
    return stack


def _count(steps: Iterable[int]) -> int:
    total, told = 0, monotonic()
    for done in steps:
        total += done
        if monotonic() - told > 2:
            print(f"{total:,} so far ...", file=sys.stderr)
            told = monotonic()
    return total
