"""The receipt that a credit note corrects, the payouts that are due, and plainer column names."""

import sqlalchemy as sa
from alembic import op

revision = "ledger_0002"
down_revision = "ledger_0001"


def upgrade() -> None:
    op.alter_column("stores", "held", new_column_name="withheld")
    for table in "sales", "receipts":
        op.alter_column(table, "is_old", new_column_name="predates_books")
    # It only repeated the column.
    op.execute("UPDATE sales SET payment = payment - 'is_old' WHERE payment ? 'is_old'")
    op.add_column("receipts", sa.Column("corrects", sa.Integer(), nullable=True))
    op.create_table(
        "due_payouts",
        sa.Column("id", sa.Text(collation="C"), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("owed_since", sa.DateTime(timezone=True), nullable=True),
        sa.Column("last_error", sa.Text(), nullable=True),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("traceparent", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "due_payouts_due", "due_payouts", ["due_at"], postgresql_where=sa.text("due_at IS NOT NULL")
    )
