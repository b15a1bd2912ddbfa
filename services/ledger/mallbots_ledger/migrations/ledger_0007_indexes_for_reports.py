"""Indexes for the reports of a range of days, and for the reconciliation."""

import sqlalchemy as sa
from alembic import op

revision = "ledger_0007"
down_revision = "ledger_0006"


def upgrade() -> None:
    op.create_index(
        "postings_at_the_processor",
        "postings",
        ["payout_id"],
        unique=False,
        postgresql_include=["order_id", "transaction_id", "amount", "day", "made_at"],
        postgresql_where=sa.text("account = 'Assets:Processor'"),
    )
    op.create_index(
        "postings_by_store_and_day",
        "postings",
        ["store_id", "day"],
        unique=False,
        postgresql_include=["amount"],
        postgresql_where=sa.text("store_id IS NOT NULL"),
    )
    op.create_index(
        "postings_in_dispute",
        "postings",
        ["day"],
        unique=False,
        postgresql_where=sa.text("account = 'Assets:Disputed'"),
    )
    op.create_index("receipts_by_date", "receipts", ["store_id", "issued_at"], unique=False)
