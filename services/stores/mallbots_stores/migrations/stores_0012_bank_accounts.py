"""The bank account of each store that the mall pays by hand."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "stores_0012"
down_revision = "stores_0011"


def upgrade() -> None:
    op.add_column("stores", sa.Column("bank_account", JSONB(none_as_null=True)))
