"""An order's pickup slot and shelf."""

import sqlalchemy as sa
from alembic import op

revision = "search_0004"
down_revision = "search_0003"

_ID = sa.Text(collation="C")


def upgrade() -> None:
    op.add_column("orders", sa.Column("slot_id", _ID, nullable=True))
    op.add_column("orders", sa.Column("shelf", sa.Text(), nullable=True))
