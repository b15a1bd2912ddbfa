"""What a store's receipts say of it, its commission, and where it is paid."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "stores_0006"
down_revision = "stores_0005"


def upgrade() -> None:
    op.add_column("stores", sa.Column("legal_name", sa.Text(), nullable=True))
    op.add_column("stores", sa.Column("address", sa.Text(), nullable=True))
    op.add_column("stores", sa.Column("tax_number", sa.Text(), nullable=True))
    op.add_column("stores", sa.Column("payout_account", sa.Text(), nullable=True))
    op.add_column("stores", sa.Column("commissions", JSONB(), server_default="[]", nullable=False))
