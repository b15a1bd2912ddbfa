"""The first tables of customers."""

import sqlalchemy as sa
from alembic import op

revision = "customers_0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "authorizations",
        sa.Column("id", sa.Text(collation="C"), nullable=False),
        sa.Column("refusal", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "customers",
        sa.Column("id", sa.Text(collation="C"), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("email", sa.Text(), nullable=True),
        sa.Column("phone", sa.Text(), nullable=True),
        sa.Column("enabled", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("traceparent", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "customers_due", "customers", ["due_at"], postgresql_where=sa.text("due_at IS NOT NULL")
    )
