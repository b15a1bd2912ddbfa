"""For a service's Alembic migration. Like a migration, a function here is never edited."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB


def create_saga_tables() -> None:
    id_, time = sa.Text(collation="C"), sa.DateTime(timezone=True)
    op.create_table(
        "sagas",
        sa.Column("id", id_, primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("facts", sa.JSON(), nullable=False),
        sa.Column("started_at", time, nullable=False),
        sa.Column("deadline", time, nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("results", sa.JSON(), nullable=False, server_default="{}"),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("step", sa.Integer(), nullable=False),
        sa.Column("siblings", JSONB(), nullable=False, server_default="[]"),
        sa.Column("owed", JSONB(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("stuck", sa.Boolean(), nullable=False),
        sa.Column("reason", sa.Text()),
        sa.Column("reason_detail", sa.Text()),
        sa.Column("last_error", sa.Text()),
        sa.Column("finished_at", time),
        sa.Column("due_at", time),
        sa.Column("traceparent", sa.Text()),
    )
    op.create_index("sagas_by_age", "sagas", ["started_at", "id"])
    for name, columns, where in (
        ("sagas_due", ["due_at"], "due_at IS NOT NULL"),
        ("sagas_stuck", ["started_at", "id"], "stuck"),
        (
            "sagas_to_prune",
            ["finished_at"],
            """finished_at IS NOT NULL AND facts::text <> '{"pruned": true}'""",
        ),
        ("sagas_unusual", ["status", "started_at", "id"], "status <> 'completed'"),
    ):
        op.create_index(name, "sagas", columns, postgresql_where=sa.text(where))
    op.create_table(
        "saga_history",
        sa.Column("position", sa.BigInteger(), sa.Identity(), primary_key=True),
        sa.Column("saga_id", id_, nullable=False, index=True),
        sa.Column("at", time, nullable=False, index=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("command", sa.Text()),
        sa.Column("detail", sa.Text()),
    )
