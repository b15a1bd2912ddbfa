"""The settings that a database records, because its data depends on them."""

import sqlalchemy as sa
from alembic import op

revision = "chassis_0007"
down_revision = "chassis_0006"


def upgrade() -> None:
    op.create_table(
        "recorded_settings",
        sa.Column("id", sa.Text(collation="C"), primary_key=True),
        sa.Column("value", sa.Text(), nullable=False),
        sa.Column("is_assumed", sa.Boolean(), nullable=False),
    )
