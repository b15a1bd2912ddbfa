"""What the counter takes off an invoice, and its record of the hand-over."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "payments_0005"
down_revision = "payments_0004"

_ID, _TIME = sa.Text(collation="C"), sa.DateTime(timezone=True)


def upgrade() -> None:
    op.add_column("invoices", sa.Column("taken_off", JSONB(), server_default="[]", nullable=False))
    op.add_column(
        "invoices", sa.Column("needs_card", sa.Boolean(), server_default="false", nullable=False)
    )
    op.add_column("invoices", sa.Column("hand_over", JSONB(), nullable=True))
    op.add_column("invoices", sa.Column("collected_by", sa.Text(), nullable=True))
    op.add_column("invoices", sa.Column("paid_at", _TIME, nullable=True))
    op.create_index("ix_invoices_paid_at", "invoices", ["paid_at"])
    op.create_index(
        "invoices_naming",
        "invoices",
        ["customer_id"],
        postgresql_where=sa.text("collected_by IS NOT NULL"),
    )
    op.create_table(
        "erasures",
        sa.Column("id", _ID, nullable=False),
        sa.Column("is_erased", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
