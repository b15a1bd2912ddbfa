"""The first tables of cosec."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "cosec_0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "saga_history",
        sa.Column("position", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("saga_id", sa.Text(collation="C"), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("command", sa.Text(), nullable=True),
        sa.Column("detail", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("position"),
    )
    op.create_index("ix_saga_history_saga_id", "saga_history", ["saga_id"])
    op.create_table(
        "sagas",
        sa.Column("id", sa.Text(collation="C"), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("order_id", sa.Text(collation="C"), nullable=False),
        sa.Column("facts", sa.JSON(), nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("deadline", sa.DateTime(timezone=True), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("step", sa.Integer(), nullable=False),
        sa.Column("owed", postgresql.JSONB(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("stuck", sa.Boolean(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("reason_detail", sa.Text(), nullable=True),
        sa.Column("last_error", sa.Text(), nullable=True),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("traceparent", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_sagas_order_id", "sagas", ["order_id"])
    op.create_index("sagas_by_age", "sagas", ["started_at", "id"])
    op.create_index(
        "sagas_due", "sagas", ["due_at"], postgresql_where=sa.text("due_at IS NOT NULL")
    )
    op.create_index("sagas_stuck", "sagas", ["started_at", "id"], postgresql_where=sa.text("stuck"))
    op.create_index(
        "sagas_unusual",
        "sagas",
        ["status", "started_at", "id"],
        postgresql_where=sa.text("status <> 'completed'"),
    )
    op.create_index("ix_saga_history_at", "saga_history", ["at"])
