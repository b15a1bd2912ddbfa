"""The terms on which each product is sold."""

import sqlalchemy as sa
from alembic import op

revision = "baskets_0003"
down_revision = "baskets_0002"


def upgrade() -> None:
    op.add_column("products", sa.Column("terms", sa.JSON(), server_default="{}", nullable=False))
