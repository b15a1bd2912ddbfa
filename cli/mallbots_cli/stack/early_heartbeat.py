"""Sending a service's heartbeat for it, so that `up` need not wait for the next of its own."""

from contextlib import suppress

from pydantic import SecretStr

from mallbots_chassis.messaging import heartbeat
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.restore import hold
from mallbots_chassis.restore.history_end import incarnation_of
from mallbots_chassis.settings import Settings
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction


def send(service: str, database_url: str, kafka: str) -> None:
    database = Database(
        service, Settings(database_url=SecretStr(database_url), kafka_bootstrap=kafka)
    )
    with suppress(Unavailable):  # The service's own heartbeat will do.
        database.run(add_if_safe)
    database.engine.dispose()


def add_if_safe(tx: Transaction) -> None:
    """In a database that has yet to be compared with Kafka, a heartbeat could hide a restore."""
    _, is_checked = incarnation_of(tx)
    if is_checked and not hold.find(tx):
        heartbeat.add(tx)
