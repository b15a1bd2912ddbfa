"""A product's category, pictures and variants, and its folded words, which the service fills."""

import sqlalchemy as sa
from alembic import op

revision = "stores_0003"
down_revision = "stores_0002"


def upgrade() -> None:
    for name in "category", "group", "name_words", "words":
        op.add_column("products", sa.Column(name, sa.Text(), nullable=True))
    for name in "images", "options":
        op.add_column("products", sa.Column(name, sa.JSON(), server_default="[]", nullable=False))
    op.add_column(
        "products", sa.Column("indexed_version", sa.Integer(), server_default="0", nullable=False)
    )
    for name, columns, where in [
        ("products_not_indexed", ["id"], "indexed_version < version"),
        ("products_by_category", ["category", "store_id"], "NOT removed"),
        ("products_by_group", ["group", "store_id", "price", "id"], "NOT removed"),
    ]:
        op.create_index(name, "products", columns, postgresql_where=sa.text(where))
    op.create_index(
        "products_by_words",
        "products",
        ["words"],
        postgresql_using="gin",
        postgresql_ops={"words": "gin_trgm_ops"},
    )
