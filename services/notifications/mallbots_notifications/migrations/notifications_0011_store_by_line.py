"""The store of each line of an order, so that an endpoint hears of only its own returned goods."""

import sqlalchemy as sa
from alembic import op

revision = "notifications_0011"
down_revision = "notifications_0010"


def upgrade() -> None:
    op.add_column("sellers", sa.Column("store_by_line", sa.JSON))
