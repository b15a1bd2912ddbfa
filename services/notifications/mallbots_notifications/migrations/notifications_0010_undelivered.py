"""A webhook's secret can stay readable until it is copied, and failing deliveries are counted."""

import sqlalchemy as sa
from alembic import op

revision = "notifications_0010"
down_revision = "notifications_0009"


def upgrade() -> None:
    shows_secret = sa.Column("shows_secret", sa.Boolean, nullable=False, server_default="false")
    op.add_column("endpoints", shows_secret)
    op.alter_column("endpoints", "shows_secret", server_default=None)
    for name, where in [
        ("deliveries_given_up", "status = 'failed'"),
        ("deliveries_retried", "status = 'pending' AND last_error IS NOT NULL"),
    ]:
        op.create_index(name, "deliveries", ["endpoint_id"], postgresql_where=sa.text(where))
