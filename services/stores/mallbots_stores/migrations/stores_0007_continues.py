"""Which removed product each one continues."""

import sqlalchemy as sa
from alembic import op

revision = "stores_0007"
down_revision = "stores_0006"


def upgrade() -> None:
    op.add_column("products", sa.Column("continues", sa.Text(collation="C"), nullable=True))
    op.create_index(
        "products_removed", "products", ["store_id", "sku"], postgresql_where=sa.text("removed")
    )
    op.create_index(
        "products_continued",
        "products",
        ["continues"],
        unique=True,
        postgresql_where=sa.text("continues IS NOT NULL"),
    )
