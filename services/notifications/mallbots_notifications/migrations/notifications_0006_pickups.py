"""The counter's hours, and each order's deadline with the timer of its reminder."""

import sqlalchemy as sa
from alembic import op

revision = "notifications_0006"
down_revision = "notifications_0005"

_ID, _TIME = sa.Text(collation="C"), sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "depots",
        sa.Column("id", _ID, nullable=False),
        sa.Column("hours", sa.JSON(), nullable=False),
        sa.Column("closed_dates", sa.JSON(), nullable=False),
        sa.Column("place", sa.Text(), nullable=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "pickups",
        sa.Column("id", _ID, nullable=False),
        sa.Column("customer_id", _ID, nullable=False),
        sa.Column("collect_by", _TIME, nullable=False),
        sa.Column("is_open", sa.Boolean(), nullable=False),
        sa.Column("needs_card", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("remind_at", _TIME, nullable=True),
        sa.Column("due_at", _TIME, nullable=True),
        sa.Column("traceparent", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "pickups_due", "pickups", ["due_at"], postgresql_where=sa.text("due_at IS NOT NULL")
    )
