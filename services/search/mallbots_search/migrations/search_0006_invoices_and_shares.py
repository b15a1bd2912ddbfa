"""Invoices, and whose each refund is. The refunds that are here already have no shares."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "search_0006"
down_revision = "search_0005"


def upgrade() -> None:
    op.create_table(
        "invoices",
        sa.Column("id", sa.Text(collation="C"), primary_key=True),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("taken_off", JSONB(), nullable=False),
    )
    op.add_column("refunds", sa.Column("lines", JSONB(), server_default="[]", nullable=False))
    op.alter_column("refunds", "lines", server_default=None)
    op.add_column("refunds", sa.Column("shares", JSONB(), nullable=True))
    op.add_column("refunds", sa.Column("failed_as", sa.Integer(), nullable=True))
