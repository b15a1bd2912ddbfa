"""Counts below what is reserved, the times of picks and counts, picks as history, and teams."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "depot_0003"
down_revision = "depot_0002"

_ID, _TIME = sa.Text(collation="C"), sa.DateTime(timezone=True)


def upgrade() -> None:
    op.add_column("stock", sa.Column("short", sa.BigInteger(), server_default="0", nullable=False))
    op.add_column("stock", sa.Column("counted_at", _TIME, nullable=True))
    op.drop_constraint("never_oversold", "stock")
    op.create_check_constraint(
        "never_oversold", "stock", "0 <= on_hand AND 0 <= reserved AND reserved <= on_hand + short"
    )
    for name in "completed_at", "collected_at":
        op.add_column("shopping_lists", sa.Column(name, _TIME, nullable=True))
    op.create_index(
        "shopping_lists_bagged",
        "shopping_lists",
        ["collected_at"],
        postgresql_where=sa.text("status = 'completed'"),
    )
    op.create_table(
        "stock_picks",
        sa.Column("id", _ID, nullable=False),
        sa.Column("product_id", _ID, nullable=False),
        sa.Column("order_id", _ID, nullable=False),
        sa.Column("delta", sa.BigInteger(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("made_at", _TIME, nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_stock_picks_product_id", "stock_picks", ["product_id"])
    op.add_column("stores", sa.Column("members", JSONB(), server_default="{}", nullable=False))
    op.add_column(
        "stores", sa.Column("members_version", sa.Integer(), server_default="0", nullable=False)
    )
    op.create_index("stores_by_member", "stores", ["members"], postgresql_using="gin")
