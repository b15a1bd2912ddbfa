"""Finding a customer's orders, to erase their notes.

New orders are from now on stored in revision 4, which earlier releases cannot read.
"""

import sqlalchemy as sa
from alembic import op

revision = "ordering_0003"
down_revision = "ordering_0002"


def upgrade() -> None:
    op.create_index(
        "orders_by_customer",
        "order_events",
        [sa.literal_column("(data ->> 'customer_id')")],
        postgresql_where=sa.text("version = 1"),
    )
