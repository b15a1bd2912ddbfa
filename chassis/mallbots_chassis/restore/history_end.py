"""Where a database's history ends, and whether it is the one that was last compared with Kafka."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from mallbots_chassis.messaging import heartbeat
from mallbots_chassis.storage.prepared import Prepared
from mallbots_chassis.storage.restore_gate import INCARNATION
from mallbots_chassis.storage.tables import pulse, restore_check
from mallbots_chassis.storage.transaction import Transaction

_INCARNATIONS = sa.text(
    f"SELECT {INCARNATION} AS current, (SELECT incarnation FROM restore_check) AS checked"
)
_STANDING = Prepared(
    sa.text(f"{_INCARNATIONS.text}, EXISTS (SELECT FROM service_hold)"), only_reads=True
)
# Unlike the incarnation, this outlasts a restart. A dump has other object ids, and a recovery or a
# failover another timeline. A copy of the data folder has newer files, which a superuser can see.
_LINEAGE = sa.text("""
    SELECT concat_ws(
        ' ', oid, CAST(to_regclass('outbox') AS oid),
        CASE WHEN NOT pg_is_in_recovery() THEN left(pg_walfile_name(pg_current_wal_lsn()), 8) END
    ) AS lineage, has_function_privilege('pg_stat_file(text)', 'EXECUTE') AS sees_files
    FROM pg_database WHERE datname = current_database()
""")
_FOLDER_MADE_AT = sa.text("SELECT CAST(change AS text) FROM pg_stat_file('PG_VERSION')")


@dataclass(frozen=True)
class Dated:
    """A heartbeat, by the database's clock, which may have been wrong."""

    sent_at: datetime
    received_at: datetime


@dataclass(frozen=True)
class HistoryEnd:
    """The history ends with the later of two heartbeats. `kafka_time.py` finds out which."""

    # The newest that came back.
    heard: Dated | None
    # That of the last `resume`. What was forgotten before it has been dealt with.
    resumed: Dated | None
    # Since its last check, something has happened to it that a restart does not explain.
    may_be_a_copy: bool
    # As after an upgrade from release 0.1.0, which made no such comparison.
    was_never_compared: bool


def end_of_history(tx: Transaction) -> HistoryEnd | None:
    """None for a database that is new."""
    check = tx.execute(sa.select(restore_check)).first()
    latest = tx.execute(sa.select(pulse)).first()
    heard = Dated(latest.sent_at, latest.received_at) if latest else None
    resumed = Dated(check.resumed_at, check.resumed_at) if check and check.resumed_at else None
    if not (heard or resumed):
        return None
    may_be_a_copy = check is not None and check.lineage != _lineage(tx)
    return HistoryEnd(heard, resumed, may_be_a_copy, was_never_compared=check is None)


def incarnation_of(tx: Transaction | sa.Connection) -> tuple[str, bool]:
    """What names the database until its next restart, and whether it has been checked since."""
    row = tx.execute(_INCARNATIONS).one()
    return row.current, row.current == row.checked


def is_as_usual(tx: Transaction, incarnation: str | None) -> bool:
    """Whether it is still that one, and is checked and not on hold. It is asked every second."""
    [(current, checked, is_on_hold)] = tx.fetch(_STANDING)
    return bool(incarnation == current == checked and not is_on_hold)


def note_checked(tx: Transaction, incarnation: str) -> None:
    values = {"incarnation": incarnation, "lineage": _lineage(tx)}
    new = insert(restore_check).values(id="only", **values)
    tx.execute(new.on_conflict_do_update(index_elements=["id"], set_=values))


def note_resumed(tx: Transaction) -> None:
    note_checked(tx, incarnation_of(tx)[0])
    tx.execute(restore_check.update().values(resumed_at=tx.now))
    # So that Kafka has this moment too, by a clock of its own.
    heartbeat.add(tx)


def _lineage(tx: Transaction) -> str:
    row = tx.execute(_LINEAGE).one()
    return f"{row.lineage} {tx.execute(_FOLDER_MADE_AT).scalar() if row.sees_files else ''}"
