"""The books, with the triggers that keep them balanced and unchanged."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "ledger_0001"
down_revision = None

_ID, _TIME = sa.Text(collation="C"), sa.DateTime(timezone=True)

# An entry is written by one statement, so no later one can add to it either.
_MUST_BALANCE = """
CREATE FUNCTION must_balance() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM added GROUP BY entry_id, currency HAVING sum(amount) <> 0) THEN
        RAISE check_violation USING MESSAGE = 'the postings of an entry must add up to zero';
    END IF;
    IF (SELECT count(*) FROM postings WHERE entry_id = ANY(ARRAY(SELECT entry_id FROM added)))
        > (SELECT count(*) FROM added) THEN
        RAISE check_violation USING MESSAGE = 'nothing can be added to an earlier entry';
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER must_balance AFTER INSERT ON postings REFERENCING NEW TABLE AS added
FOR EACH STATEMENT EXECUTE FUNCTION must_balance()
"""
_NEVER_CHANGES = """
CREATE FUNCTION never_changes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE check_violation USING MESSAGE = TG_TABLE_NAME || ' can only be added to';
END $$
"""


def upgrade() -> None:
    op.create_table(
        "postings",
        sa.Column("entry_id", _ID, nullable=False),
        sa.Column("account", _ID, nullable=False),
        sa.Column("store_id", _ID, nullable=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("made_at", _TIME, nullable=False),
        sa.Column("order_id", _ID, nullable=True),
        sa.Column("payout_id", _ID, nullable=True),
        sa.PrimaryKeyConstraint("entry_id", "account"),
    )
    op.create_index("ix_postings_day", "postings", ["day"])
    op.create_index(
        "postings_by_store",
        "postings",
        ["store_id", "entry_id"],
        postgresql_where=sa.text("store_id IS NOT NULL"),
    )
    op.create_table(
        "sales",
        sa.Column("id", _ID, nullable=False),
        sa.Column("order", JSONB(), nullable=True),
        sa.Column("payment", JSONB(), nullable=True),
        sa.Column("refunds", JSONB(), nullable=False),
        sa.Column("disputed", JSONB(), nullable=False),
        sa.Column("booked", JSONB(), nullable=True),
        sa.Column("placed_at", _TIME, nullable=True),
        sa.Column("is_old", sa.Boolean(), nullable=False),
        sa.Column("due_at", _TIME, nullable=True),
        sa.Column("traceparent", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_sales_placed_at", "sales", ["placed_at"])
    op.create_index(
        "sales_due", "sales", ["due_at"], postgresql_where=sa.text("due_at IS NOT NULL")
    )
    op.create_index("sales_old", "sales", ["id"], postgresql_where=sa.text("is_old"))
    op.create_index("sales_unbooked", "sales", ["id"], postgresql_where=sa.text("booked IS NULL"))
    op.create_table(
        "stores",
        sa.Column("id", _ID, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("seller", JSONB(), nullable=False),
        sa.Column("owner_id", _ID, nullable=True),
        sa.Column("members", JSONB(), nullable=False),
        sa.Column("payout_account", sa.Text(), nullable=True),
        sa.Column("commissions", JSONB(), nullable=False),
        sa.Column("gross", sa.BigInteger(), nullable=False),
        sa.Column("commission", sa.BigInteger(), nullable=False),
        sa.Column("held", sa.BigInteger(), nullable=False),
        sa.Column("paid_out", sa.BigInteger(), nullable=False),
        sa.Column("last_number", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "receipts",
        sa.Column("id", _ID, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("store_id", _ID, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("order_id", _ID, nullable=False),
        sa.Column("order_code", sa.Text(), nullable=False),
        sa.Column("customer_id", _ID, nullable=False),
        sa.Column("seller", JSONB(), nullable=False),
        sa.Column("lines", JSONB(), nullable=False),
        sa.Column("gross", sa.BigInteger(), nullable=False),
        sa.Column("taxes", JSONB(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("issued_at", _TIME, nullable=False),
        sa.Column("refund_id", _ID, nullable=True),
        sa.Column("is_old", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_receipts_order_id", "receipts", ["order_id"])
    op.create_index("ix_receipts_customer_id", "receipts", ["customer_id"])
    op.create_index("receipts_by_number", "receipts", ["store_id", "number"], unique=True)
    op.create_table(
        "payouts",
        sa.Column("id", _ID, nullable=False),
        sa.Column("store_id", _ID, nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("account", sa.Text(), nullable=True),
        sa.Column("created_at", _TIME, nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("reference", sa.Text(), nullable=True),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_payouts_store_id", "payouts", ["store_id"])
    op.create_index("ix_payouts_status", "payouts", ["status"])
    op.create_table(
        "calendars",
        sa.Column("id", _ID, nullable=False),
        sa.Column("opening_date", sa.Date(), nullable=True),
        sa.Column("payout_days", JSONB(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("due_at", _TIME, nullable=True),
        sa.Column("traceparent", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "calendars_due", "calendars", ["due_at"], postgresql_where=sa.text("due_at IS NOT NULL")
    )
    op.execute("INSERT INTO calendars (id, payout_days, version) VALUES ('calendar', '[]', 0)")
    op.execute(_MUST_BALANCE)
    op.execute(_NEVER_CHANGES)
    for table in "postings", "receipts":
        op.execute(
            f"CREATE TRIGGER never_changes BEFORE UPDATE OR DELETE OR TRUNCATE ON {table}"
            " FOR EACH STATEMENT EXECUTE FUNCTION never_changes()"
        )
