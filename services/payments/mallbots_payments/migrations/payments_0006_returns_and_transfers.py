"""Returns by line, the sums in dispute, and payouts' transfers."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "payments_0006"
down_revision = "payments_0005"

_ID, _TIME = sa.Text(collation="C"), sa.DateTime(timezone=True)


def upgrade() -> None:
    for table in "refunds", "corrections":
        op.add_column(table, sa.Column("lines", JSONB(), server_default="[]", nullable=False))
        op.add_column(
            table, sa.Column("restock", sa.Boolean(), server_default="false", nullable=False)
        )
        op.add_column(table, sa.Column("borne_by", _ID, nullable=True))
        op.add_column(table, sa.Column("succeeded_as", sa.Integer(), nullable=True))
        op.add_column(table, sa.Column("failed_as", sa.Integer(), nullable=True))
    op.create_table(
        "disputes",
        sa.Column("id", _ID, nullable=False),
        sa.Column("order_id", _ID, nullable=False),
        sa.Column("open", sa.Integer(), nullable=False),
        sa.Column("lost", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "transfers",
        sa.Column("id", _ID, nullable=False),
        sa.Column("store_id", _ID, nullable=False),
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("processor_id", sa.Text(), nullable=True),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("asker", JSONB(), nullable=True),
        sa.Column("spent_keys", sa.Integer(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("owed_since", _TIME, nullable=True),
        sa.Column("last_error", sa.Text(), nullable=True),
        sa.Column("due_at", _TIME, nullable=True),
        sa.Column("traceparent", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "transfers_due", "transfers", ["due_at"], postgresql_where=sa.text("due_at IS NOT NULL")
    )
