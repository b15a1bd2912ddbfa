"""Which transfers wait, a payout day of the month, and the bank accounts of stores and payouts."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "ledger_0005"
down_revision = "ledger_0004"


def upgrade() -> None:
    op.create_table(
        "transfers",
        sa.Column("id", sa.Text(collation="C"), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("waits_for", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.add_column("calendars", sa.Column("payout_day_of_month", sa.Integer(), nullable=True))
    op.add_column("payouts", sa.Column("bank_account", postgresql.JSONB(), nullable=True))
    op.add_column("stores", sa.Column("bank_account", postgresql.JSONB(), nullable=True))
