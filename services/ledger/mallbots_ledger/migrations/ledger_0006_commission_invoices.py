"""The monthly commission invoices, which never change, and the timer that issues them."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "ledger_0006"
down_revision = "ledger_0005"


def upgrade() -> None:
    op.create_table(
        "commission_invoices",
        sa.Column("id", sa.Text(collation="C"), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("store_id", sa.Text(collation="C"), nullable=False),
        sa.Column("month", sa.Date(), nullable=False),
        sa.Column("issuer", postgresql.JSONB(), nullable=False),
        sa.Column("store", postgresql.JSONB(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("issued_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("gross", sa.BigInteger(), nullable=False),
        sa.Column("tax", sa.BigInteger(), nullable=False),
        sa.Column("commission_to_date", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("commission_invoices_by_number", "commission_invoices", ["number"], unique=True)
    op.create_index(
        "commission_invoices_by_store", "commission_invoices", ["store_id", "number"], unique=False
    )
    op.create_table(
        "invoicings",
        sa.Column("id", sa.Text(collation="C"), nullable=False),
        sa.Column("first_month", sa.Date(), nullable=True),
        sa.Column("next_month", sa.Date(), nullable=True),
        sa.Column("is_catching_up", sa.Boolean(), nullable=False, server_default="false"),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("traceparent", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "invoicings_due",
        "invoicings",
        ["due_at"],
        unique=False,
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
    # Due at once, so that the service names the first month by the mall's own clock.
    op.execute("INSERT INTO invoicings (id, due_at) VALUES ('invoicing', 'epoch')")
    op.execute(
        "CREATE TRIGGER never_changes BEFORE UPDATE OR DELETE OR TRUNCATE ON commission_invoices"
        " FOR EACH STATEMENT EXECUTE FUNCTION never_changes()"
    )
