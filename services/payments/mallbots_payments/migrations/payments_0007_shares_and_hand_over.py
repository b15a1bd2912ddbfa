"""Each refund's shares, and the hand-over as a fact of its own."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

from mallbots_payments.old_shares import share_old_refunds

revision = "payments_0007"
down_revision = "payments_0006"


def upgrade() -> None:
    for table in "refunds", "corrections":
        op.add_column(table, sa.Column("shares", JSONB(), nullable=True))
    op.add_column(
        "refunds", sa.Column("has_old_shares", sa.Boolean(), server_default="false", nullable=False)
    )
    op.alter_column("transfers", "asker", new_column_name="reply_to")
    op.add_column("invoices", sa.Column("handed_over_at", sa.DateTime(timezone=True)))
    op.execute("UPDATE invoices SET handed_over_at = paid_at WHERE paid_at IS NOT NULL")
    op.create_index(
        "invoices_charged", "invoices", ["id"], postgresql_where=sa.text("status = 'charged'")
    )
    share_old_refunds(op.get_bind())
