"""A row for each saga, and one for each thing that happened to it."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from mallbots_chassis.storage.columns import Id, Time, key, optional, required, timer

# What is left of a saga's facts, some time after it has finished.
PRUNED = {"pruned": True}
HAS_FACTS = sa.text("""finished_at IS NOT NULL AND facts::text <> '{"pruned": true}'""")


def saga_table(metadata: sa.MetaData, own_columns: Sequence[sa.Column[Any]] = ()) -> sa.Table:
    return sa.Table(
        "sagas",
        metadata,
        key(),
        required("name", sa.Text),
        *own_columns,
        required("facts", sa.JSON),
        required("started_at", Time),
        required("deadline", Time),
        required("revision", sa.Integer),
        required("results", sa.JSON, server_default="{}"),
        required("status", sa.Text),
        required("step", sa.Integer),
        required("siblings", JSONB, server_default="[]"),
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
        sa.Index("sagas_to_prune", "finished_at", postgresql_where=HAS_FACTS),
    )


def history_table(metadata: sa.MetaData) -> sa.Table:
    return sa.Table(
        "saga_history",
        metadata,
        sa.Column("position", sa.BigInteger, sa.Identity(), primary_key=True),
        required("saga_id", Id, index=True),
        required("at", Time, index=True),
        required("kind", sa.Text),
        optional("command", sa.Text),
        optional("detail", sa.Text),
    )
