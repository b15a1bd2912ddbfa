"""The replication slot through which Debezium reads this service's outbox."""

from dataclasses import dataclass
from functools import partial

import sqlalchemy as sa
import structlog

from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage import errors
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.prepared import Prepared
from mallbots_chassis.storage.transaction import Transaction

log = structlog.get_logger()

_FIND = Prepared(
    sa.text("""
    SELECT slot_name AS name, active, wal_status,
           pg_wal_lsn_diff(pg_current_wal_lsn(), restart_lsn)::bigint AS retained_bytes
    FROM pg_replication_slots WHERE slot_name = :name
"""),
    only_reads=True,
)
_THAT_SLOT = "FROM pg_replication_slots WHERE slot_name = :name"
_END_ITS_READER = sa.text(f"SELECT pg_terminate_backend(active_pid, 2000) {_THAT_SLOT}")
_DROP_IF_ANY = sa.text(f"SELECT pg_drop_replication_slot(slot_name) {_THAT_SLOT}")


@dataclass(frozen=True)
class Slot:
    name: str
    active: bool
    wal_status: str | None
    retained_bytes: int | None

    @property
    def is_lost(self) -> bool:
        """Postgres has thrown away WAL that it had yet to deliver. It will never work again."""
        return self.wal_status == "lost"


def find(database: Database) -> Slot | None:
    rows = database.run(lambda tx: tx.fetch(_FIND, name=f"mallbots_{database.service}"))
    return Slot(*rows[0]) if rows else None


def watch(database: Database) -> bool:
    slot = find(database)
    if slot is None:
        log.warning(
            "there is no replication slot, so nothing is delivered until Debezium makes one"
        )
    elif slot.is_lost:
        log.error("the replication slot is lost", remedy=f"mallbots republish {database.service}")
    return False


def drop(database: Database, slot: Slot) -> None:
    """Debezium then makes a new one, and sends the whole outbox."""
    database.run(lambda tx: tx.execute(_DROP_IF_ANY, {"name": slot.name}))


def discard(database: Database) -> None:
    """Drop the slot if there is one, even while it is read. A restored one cannot be trusted."""
    name = {"name": f"mallbots_{database.service}"}
    try:
        for statement in _END_ITS_READER, _DROP_IF_ANY:
            database.run(partial(Transaction.execute, statement=statement, parameters=name))
    except sa.exc.DBAPIError as error:
        if errors.sqlstate(error) != errors.IN_USE:
            raise
        raise Unavailable("Debezium is reading the slot. Stop its connector first.") from error
