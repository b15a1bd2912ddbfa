"""What cosec stores: a row for each saga, and what happened to it."""

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from mallbots_chassis.storage.columns import Id, Time, key, optional, required, timer
from mallbots_chassis.storage.pruning import CUTOFF
from mallbots_chassis.storage.rows import Rows
from mallbots_cosec.domain import Saga

metadata = sa.MetaData()

sagas = sa.Table(
    "sagas",
    metadata,
    key(),
    required("name", sa.Text),
    required("order_id", Id, index=True),
    required("facts", sa.JSON),
    required("started_at", Time),
    required("deadline", Time),
    required("revision", sa.Integer),
    required("status", sa.Text),
    required("step", sa.Integer),
    required("owed", JSONB),
    required("attempts", sa.Integer),
    required("stuck", sa.Boolean),
    optional("reason", sa.Text),
    optional("reason_detail", sa.Text),
    optional("last_error", sa.Text),
    optional("finished_at", Time),
    *timer("sagas"),
    sa.Index("sagas_by_age", "started_at", "id"),
    sa.Index(
        "sagas_unusual",
        "status",
        "started_at",
        "id",
        postgresql_where=sa.text("status <> 'completed'"),
    ),
    sa.Index("sagas_stuck", "started_at", "id", postgresql_where=sa.text("stuck")),
)

history = sa.Table(
    "saga_history",
    metadata,
    sa.Column("position", sa.BigInteger, sa.Identity(), primary_key=True),
    required("saga_id", Id, index=True),
    required("at", Time, index=True),
    required("kind", sa.Text),
    optional("command", sa.Text),
    optional("detail", sa.Text),
)

SAGAS = Rows("saga", Saga, sagas, write_once=["facts"])

# A saga's own row stays for ever, so that an old event cannot start it again.
OLD_HISTORY = (history.c.at < CUTOFF) & sa.exists().where(
    sagas.c.id == history.c.saga_id, sagas.c.finished_at < CUTOFF
)
