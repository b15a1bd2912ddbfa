"""When a customer was erased. Those erased already are announced again, for their notes' sake."""

import sqlalchemy as sa
from alembic import op

revision = "customers_0002"
down_revision = "customers_0001"


def upgrade() -> None:
    op.add_column("customers", sa.Column("erased_at", sa.DateTime(timezone=True), nullable=True))
    op.execute("UPDATE customers SET erased_at = now(), due_at = now() WHERE name IS NULL")
