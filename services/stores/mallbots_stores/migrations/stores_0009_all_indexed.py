"""Every product has its words: fill in those of the rows that release 0.1.0 wrote last."""

from alembic import op

from mallbots_chassis.storage.backfill import backfill
from mallbots_stores.products.indexing import word_columns

revision = "stores_0009"
down_revision = "stores_0008"

_NOT_INDEXED = """
    SELECT id, name, options, sku, category, description FROM products
    WHERE indexed_version < version
"""


def upgrade() -> None:
    # Only rows without words were found through this index.
    op.drop_index("products_by_text")
    backfill(
        op.get_bind(),
        "products",
        _NOT_INDEXED,
        lambda row: word_columns(row.name, row.options, row.sku, row.category, row.description),
    )
    op.drop_column("products", "indexed_version")
    for column in "name_words", "words":
        op.alter_column("products", column, nullable=False)
