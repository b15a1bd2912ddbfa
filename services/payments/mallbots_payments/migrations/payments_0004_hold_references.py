"""Which hold a customer last asked for under each reference."""

import sqlalchemy as sa
from alembic import op

revision = "payments_0004"
down_revision = "payments_0003"


def upgrade() -> None:
    op.create_table(
        "hold_references",
        sa.Column("id", sa.Text(collation="C"), nullable=False),
        sa.Column("payment_id", sa.Text(collation="C"), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
