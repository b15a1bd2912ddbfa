"""A store's members and address for mail, and the count with which a product arrived."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "stores_0004"
down_revision = "stores_0003"


def upgrade() -> None:
    op.add_column("stores", sa.Column("email", sa.Text(), nullable=True))
    op.add_column("stores", sa.Column("members", JSONB(), server_default="{}", nullable=False))
    op.create_index("stores_by_member", "stores", ["members"], postgresql_using="gin")
    op.add_column("products", sa.Column("first_count", sa.Integer(), nullable=True))
