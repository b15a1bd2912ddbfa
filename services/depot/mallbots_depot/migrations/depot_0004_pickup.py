"""The pickup schedule and its bookings, where a bag waits, and where each store is."""

import sqlalchemy as sa
from alembic import op

revision = "depot_0004"
down_revision = "depot_0003"

_ID = sa.Text(collation="C")


def upgrade() -> None:
    op.add_column("shopping_lists", sa.Column("slot_id", _ID, nullable=True))
    op.add_column("shopping_lists", sa.Column("shelf", sa.Text(), nullable=True))
    op.add_column(
        "shopping_lists", sa.Column("chilled", sa.Boolean(), server_default="false", nullable=False)
    )
    op.create_index(
        "shopping_lists_to_pick",
        "shopping_lists",
        ["slot_id", "created_at", "id"],
        postgresql_where=sa.text("status = 'available'"),
    )
    op.add_column("stores", sa.Column("location", sa.Text(), nullable=True))
    op.create_table(
        "schedules",
        sa.Column("id", _ID, nullable=False),
        sa.Column("hours", sa.JSON(), nullable=False),
        sa.Column("closed_dates", sa.JSON(), nullable=False),
        sa.Column("slot_minutes", sa.Integer(), nullable=False),
        sa.Column("capacity", sa.Integer(), nullable=False),
        sa.Column("lead_minutes", sa.Integer(), nullable=False),
        sa.Column("place", sa.Text(), nullable=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "bookings",
        sa.Column("id", _ID, nullable=False),
        sa.Column("slot_id", _ID, nullable=True),
        sa.Column("is_held", sa.Boolean(), nullable=False),
        sa.Column("refusal", sa.Text(), nullable=True),
        sa.Column("capacity", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("bookings_held", "bookings", ["slot_id"], postgresql_where=sa.text("is_held"))
