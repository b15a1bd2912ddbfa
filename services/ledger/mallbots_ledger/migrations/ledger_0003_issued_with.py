"""How many documents were issued together. An earlier one was emailed alone, so it has 1."""

import sqlalchemy as sa
from alembic import op

revision = "ledger_0003"
down_revision = "ledger_0002"


def upgrade() -> None:
    column = sa.Column("issued_with", sa.Integer(), nullable=False, server_default="1")
    op.add_column("receipts", column)
    op.alter_column("receipts", "issued_with", server_default=None)
