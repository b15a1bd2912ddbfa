"""An index that finds the baskets which were never checked out."""

import sqlalchemy as sa
from alembic import op

revision = "baskets_0004"
down_revision = "baskets_0003"


def upgrade() -> None:
    op.create_index(
        "baskets_abandoned",
        "basket_events",
        ["recorded_at"],
        postgresql_where=sa.text("type IN ('deleted', 'expired')"),
    )
