"""The currency of the database. `schema.upgrade` writes its row, since that needs the setting."""

import sqlalchemy as sa
from alembic import op

revision = "chassis_0007"
down_revision = "chassis_0006"


def upgrade() -> None:
    op.create_table(
        "currency",
        sa.Column("id", sa.Text(collation="C"), primary_key=True),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("is_assumed", sa.Boolean(), nullable=False),
    )
