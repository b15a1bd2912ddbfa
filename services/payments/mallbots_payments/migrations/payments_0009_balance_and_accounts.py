"""The balance at the processor, the stores' accounts there, and what a call waits for."""

import sqlalchemy as sa
from alembic import op

revision = "payments_0009"
down_revision = "payments_0008"


def upgrade() -> None:
    op.create_table(
        "balance_sweeps",
        sa.Column("id", sa.Text(collation="C"), nullable=False),
        sa.Column("since", sa.DateTime(timezone=True), nullable=False),
        sa.Column("after", sa.Text(), nullable=True),
        sa.Column("newest", sa.DateTime(timezone=True), nullable=True),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("owed_since", sa.DateTime(timezone=True), nullable=True),
        sa.Column("last_error", sa.Text(), nullable=True),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("traceparent", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "balance_sweeps_due",
        "balance_sweeps",
        ["due_at"],
        unique=False,
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_table(
        "balance_transactions",
        sa.Column("id", sa.Text(collation="C"), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("processor_type", sa.Text(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("available_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("payment_id", sa.Text(collation="C"), nullable=True),
        sa.Column("order_id", sa.Text(collation="C"), nullable=True),
        sa.Column("payout_id", sa.Text(collation="C"), nullable=True),
        sa.Column("store_id", sa.Text(collation="C"), nullable=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("fee", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        op.f("ix_balance_transactions_created_at"),
        "balance_transactions",
        ["created_at"],
        unique=False,
    )
    op.create_table(
        "balances",
        sa.Column("id", sa.Text(collation="C"), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("read_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("available", sa.BigInteger(), nullable=False),
        sa.Column("pending", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "connected_accounts",
        sa.Column("id", sa.Text(collation="C"), nullable=False),
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("store_version", sa.Integer(), nullable=False),
        sa.Column("asked_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("can_be_paid", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("store_id", sa.Text(collation="C"), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("owed_since", sa.DateTime(timezone=True), nullable=True),
        sa.Column("last_error", sa.Text(), nullable=True),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("traceparent", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "connected_accounts_due",
        "connected_accounts",
        ["due_at"],
        unique=False,
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_connected_accounts_store_id"), "connected_accounts", ["store_id"], unique=False
    )
    op.execute("""
        INSERT INTO balance_sweeps (id, since, tries, due_at) VALUES ('balance', 'epoch', 0, now())
    """)
    for table, flag in (
        ("corrections", "is_accepted"),
        ("corrections", "needs_funds"),
        ("refunds", "is_accepted"),
        ("refunds", "needs_funds"),
        ("payments", "is_refused"),
    ):
        op.add_column(table, sa.Column(flag, sa.Boolean(), nullable=False, server_default="false"))
    op.add_column(
        "payments", sa.Column("capture_before", sa.DateTime(timezone=True), nullable=True)
    )
    for table in "corrections", "refunds":
        op.add_column(table, sa.Column("succeeded_at", sa.DateTime(timezone=True), nullable=True))
    op.alter_column("sweeps", "after_event", new_column_name="after")
    op.add_column("transfers", sa.Column("waits_for", sa.Text(), nullable=True))
    op.add_column("transfers", sa.Column("cancel_at", sa.DateTime(timezone=True), nullable=True))
