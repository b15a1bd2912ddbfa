"""Boarding passes."""

import sqlalchemy as sa
from alembic import op

revision = "trips_0002"
down_revision = "trips_0001"


def upgrade() -> None:
    op.create_table(
        "boarding_passes",
        sa.Column("id", sa.Text(collation="C"), primary_key=True),
        sa.Column("code", sa.Text(), nullable=False),
    )
