"""Stores' members, products' SKUs and orders' refunds."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "search_0003"
down_revision = "search_0002"


def upgrade() -> None:
    op.add_column("stores", sa.Column("members", JSONB(), server_default="{}", nullable=False))
    op.add_column(
        "stores", sa.Column("members_version", sa.Integer(), server_default="0", nullable=False)
    )
    op.create_index("stores_by_member", "stores", ["members"], postgresql_using="gin")
    op.create_table(
        "skus",
        sa.Column("id", sa.Text(collation="C"), primary_key=True),
        sa.Column("sku", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
    )
    op.create_table(
        "refunds",
        sa.Column("id", sa.Text(collation="C"), primary_key=True),
        sa.Column("order_id", sa.Text(collation="C"), nullable=False),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
    )
    op.create_index("ix_refunds_order_id", "refunds", ["order_id"])
