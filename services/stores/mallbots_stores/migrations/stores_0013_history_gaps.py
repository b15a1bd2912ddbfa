"""How far a restore has filled in each store's history."""

import sqlalchemy as sa
from alembic import op

revision = "stores_0013"
down_revision = "stores_0012"


def upgrade() -> None:
    op.create_table(
        "history_gaps",
        sa.Column("id", sa.Text(collation="C"), primary_key=True),
        sa.Column("ends_at_version", sa.Integer(), nullable=False),
    )
