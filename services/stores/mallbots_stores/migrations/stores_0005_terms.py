"""How each product is sold: its unit, tax rate, barcode and the like."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "stores_0005"
down_revision = "stores_0004"


def upgrade() -> None:
    op.add_column("products", sa.Column("terms", JSONB(), server_default="{}", nullable=False))
