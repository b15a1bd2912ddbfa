"""A restored service is on hold: it answers only reads. Every replica reads that from one row."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum

import sqlalchemy as sa
from prometheus_client.core import Metric
from sqlalchemy.dialects.postgresql import insert

from mallbots_chassis.observability.scraped_gauges import gauge
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.restore.history_end import incarnation_of
from mallbots_chassis.storage.tables import pulse, restore_findings, service_hold
from mallbots_chassis.storage.transaction import Transaction

# The cause of a hold after a restore that nothing noticed. Kafka may have gone back with it.
BY_AN_OPERATOR = "An operator put it on hold."
# Before any mall began. With it, a recovery looks through all that outside systems remember.
LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)
# If the replica that runs a recovery is silent for this long, another starts it again.
_LEASE = timedelta(seconds=15)
_hold = service_hold.c


class HoldStage(StrEnum):
    WAITING = "waiting"
    RECOVERING = "recovering"
    FAILED = "failed"
    RECOVERED = "recovered"


@dataclass(frozen=True)
class RestoreHold:
    since: datetime
    cause: str
    # About when the database's history ends. None if it is empty.
    went_back_to: datetime | None
    stage: HoldStage
    # What the last recovery did, or why it failed.
    outcome: str | None


def find(tx: Transaction) -> RestoreHold | None:
    if row := tx.execute(sa.select(service_hold)).first():
        return RestoreHold(
            row.since, row.cause, row.went_back_to, HoldStage(row.stage), row.outcome
        )
    return None


def place(database: Transaction | sa.Connection, cause: str) -> bool:
    """Whether it is new. One that is there already keeps its cause, and needs a recovery again."""
    went_back_to = sa.select(pulse.c.sent_at).scalar_subquery()
    new = insert(service_hold).values(
        id="only",
        since=sa.func.now(),
        cause=cause,
        went_back_to=went_back_to,
        stage=HoldStage.WAITING,
    )
    is_new = database.execute(new.on_conflict_do_nothing().returning(_hold.id)).first() is not None
    if is_new:
        database.execute(restore_findings.delete())
    database.execute(_to_stage(HoldStage.WAITING))
    return is_new


def place_by_hand(database: Transaction | sa.Connection, since: datetime | None = None) -> None:
    """After a restore that nothing can notice. `since` is the moment that it went back to.

    If the service has run on the restored database, its new heartbeats hide that moment.
    """
    _, has_run = incarnation_of(database)
    if place(database, BY_AN_OPERATOR) and has_run:
        since = since or LONG_AGO
    database.execute(service_hold.update().values(cause=BY_AN_OPERATOR))
    if since:
        earlier = sa.select(sa.func.least(pulse.c.sent_at, since)).scalar_subquery()
        database.execute(service_hold.update().values(went_back_to=earlier))


def is_undated(since: datetime | None) -> bool:
    """Whether a loss that begins then is one whose beginning nobody knows."""
    return since is not None and since <= LONG_AGO


def ask_for_recovery(tx: Transaction) -> None:
    tx.execute(_to_stage(HoldStage.RECOVERING).where(_hold.stage != HoldStage.RECOVERING))


def lease_recovery(tx: Transaction, run_id: str) -> bool:
    """Take the recovery that was asked for, or keep it. False if another run has it."""
    # Only a clock that was fast can have given a lease that ends so late.
    has_lapsed = ~_hold.lease_ends.between(tx.now, tx.now + 2 * _LEASE)
    is_free = _hold.run_id.is_(None) | (_hold.run_id == run_id) | has_lapsed
    ours = service_hold.update().where(_hold.stage == HoldStage.RECOVERING, is_free)
    return bool(tx.execute(ours.values(run_id=run_id, lease_ends=tx.now + _LEASE)).rowcount)


def end_recovery(tx: Transaction, run_id: str, stage: HoldStage, outcome: str) -> None:
    tx.execute(_to_stage(stage, outcome).where(_hold.run_id == run_id))


def lift(tx: Transaction) -> None:
    tx.execute(service_hold.delete())


def refuse_if_on_hold(tx: Transaction) -> None:
    if hold := find(tx):
        raise Unavailable(f"The {tx.service} service is on hold. {hold.cause}")


def gauges(tx: Transaction) -> list[Metric]:
    meaning = "1 from when the database is found to have gone back, until `mallbots resume`."
    return [gauge("mallbots_on_hold", meaning, find(tx) is not None)]


def _to_stage(stage: HoldStage, outcome: str | None = None) -> sa.Update:
    return service_hold.update().values(stage=stage, run_id=None, lease_ends=None, outcome=outcome)
