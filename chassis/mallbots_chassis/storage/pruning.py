"""Deleting what has served its time, in steps small enough to hold up nothing else."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa

from mallbots_chassis.settings import Settings
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.tables import idempotency_keys, inbox, outbox, parked, pulse, quotas
from mallbots_chassis.storage.transaction import Transaction

ROWS_A_STEP = 1000
CUTOFF: sa.BindParameter[object] = sa.bindparam("cutoff")


@dataclass(frozen=True)
class Expiry:
    """Rows of `table` go once `condition` holds, with CUTOFF standing for `after` ago.

    With `instead`, that is given their ids. It must leave `condition` false for each.
    """

    table: sa.Table
    condition: sa.ColumnElement[bool]
    after: timedelta
    instead: Callable[[Transaction, Sequence[str]], object] | None = None

    def __post_init__(self) -> None:
        if self.instead is None and len(self.table.primary_key) != 1:
            raise ValueError(f"{self.table.name} has no key of one column, so it needs `instead`")

    def prune(self, tx: Transaction) -> int:
        key, *_ = self.table.primary_key
        some = sa.select(key).where(self.condition).limit(ROWS_A_STEP)
        some, cutoff = some.with_for_update(skip_locked=True), {"cutoff": tx.now - self.after}
        if self.instead is None:
            return tx.execute(self.table.delete().where(key.in_(some)), cutoff).rowcount
        if ids := tx.execute(some, cutoff).scalars().all():
            self.instead(tx, ids)
        return len(ids)


def of_the_chassis(settings: Settings) -> list[Expiry]:
    # Only from the front, so that a key never keeps an older row than one it has lost; and
    # never a row that is newer than the last heartbeat to have come through.
    rows = outbox.alias()
    front = (
        sa.select(rows.c.position, rows.c.time).order_by(rows.c.position).limit(ROWS_A_STEP).cte()
    )
    delivered = sa.select(pulse.c.sent_at).scalar_subquery()
    must_stay = (front.c.time >= CUTOFF) | (front.c.time >= delivered) | delivered.is_(None)
    end = sa.func.coalesce(
        sa.func.min(front.c.position).filter(must_stay), sa.func.max(front.c.position) + 1
    )
    dealt_with = parked.c.status.in_(["resolved", "archived"])
    return [
        Expiry(
            outbox, outbox.c.position < sa.select(end).scalar_subquery(), settings.outbox_retention
        ),
        Expiry(inbox, inbox.c.received_at < CUTOFF, settings.inbox_retention),
        Expiry(parked, dealt_with & (parked.c.parked_at < CUTOFF), settings.inbox_retention),
        Expiry(idempotency_keys, idempotency_keys.c.created_at < CUTOFF, settings.key_retention),
        Expiry(quotas, quotas.c.expires_at < CUTOFF, timedelta(0)),
    ]


def step(database: Database, expiries: Sequence[Expiry]) -> bool:
    """True if there may be more to delete."""
    return max(database.run(expiry.prune) for expiry in expiries) == ROWS_A_STEP
