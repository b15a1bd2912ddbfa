"""Indexes of the names that are to be folded again."""

import sqlalchemy as sa
from alembic import op

revision = "search_0002"
down_revision = "search_0001"

_HALF_FOLDED = sa.text(r"folded_name ~ '[''`\u02b9\u02bb\u02bc\u2018\u2019\u2032æœþ]'")


def upgrade() -> None:
    for table in "customers", "product_names":
        op.create_index(f"{table}_half_folded", table, ["id"], postgresql_where=_HALF_FOLDED)
