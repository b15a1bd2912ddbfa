"""The terms on which each product is sold, and finding an order by its code."""

import sqlalchemy as sa
from alembic import op

revision = "ordering_0002"
down_revision = "ordering_0001"


def upgrade() -> None:
    op.add_column("products", sa.Column("terms", sa.JSON(), server_default="{}", nullable=False))
    op.create_index(
        "orders_by_code",
        "order_events",
        [sa.literal_column("(data ->> 'code')")],
        postgresql_where=sa.text("version = 1"),
    )
