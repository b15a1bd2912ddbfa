"""Whether the processor has accepted a refund as pending, so that its goods stay returned."""

import sqlalchemy as sa
from alembic import op

revision = "search_0007"
down_revision = "search_0006"


def upgrade() -> None:
    op.add_column(
        "refunds", sa.Column("is_accepted", sa.Boolean(), nullable=False, server_default="false")
    )
