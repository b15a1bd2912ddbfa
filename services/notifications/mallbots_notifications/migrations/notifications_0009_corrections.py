"""The receipt that a credit note corrects."""

import sqlalchemy as sa
from alembic import op

revision = "notifications_0009"
down_revision = "notifications_0008"


def upgrade() -> None:
    op.add_column("receipts", sa.Column("corrects", sa.Integer(), nullable=True))
