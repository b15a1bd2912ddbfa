"""An index that finds a customer's baskets."""

import sqlalchemy as sa
from alembic import op

revision = "baskets_0002"
down_revision = "baskets_0001"


def upgrade() -> None:
    op.create_index(
        "baskets_by_customer",
        "basket_events",
        [sa.text("(data ->> 'customer_id')"), "stream_id"],
        postgresql_where=sa.text("version = 1"),
    )
