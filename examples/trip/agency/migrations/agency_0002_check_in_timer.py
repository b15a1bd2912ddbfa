"""Check-in timer."""

import sqlalchemy as sa
from alembic import op

revision = "agency_0002"
down_revision = "agency_0001"


def upgrade() -> None:
    op.add_column("bookings", sa.Column("due_at", sa.DateTime(timezone=True)))
    op.add_column("bookings", sa.Column("traceparent", sa.Text()))
    op.create_index(
        "bookings_due", "bookings", ["due_at"], postgresql_where=sa.text("due_at IS NOT NULL")
    )
