"""Indexes that give each order of a search, and one that finds any part of a word in any script."""

import sqlalchemy as sa
from alembic import op

revision = "stores_0014"
down_revision = "stores_0013"

# products/grams.py asks for what these two make.
_GRAMS = """
    CREATE FUNCTION grams(mark text, phrase text) RETURNS text[]
    LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
    DECLARE
        letters text[] := string_to_array(phrase, NULL);
    BEGIN
        RETURN ARRAY(SELECT mark || a FROM (SELECT DISTINCT unnest(letters) a) singles) || ARRAY(
            SELECT mark || a || b || coalesce(c, '')
            FROM (SELECT unnest(letters) a, unnest(letters[2:]) b, unnest(letters[3:]) c) triples
            WHERE b <> ' ' AND (a <> ' ' OR mark = 'N')
        );
    END $$
"""
_PRODUCT_GRAMS = """
    CREATE FUNCTION product_grams(words text, name_words text, category text, store_id text)
    RETURNS tsvector LANGUAGE sql IMMUTABLE PARALLEL SAFE COST 10000
    RETURN array_to_tsvector(
        grams('W', words) || grams('N', name_words) || grams('C', lower(category))
        || ARRAY(SELECT 'L' || btrim(level) FROM string_to_table(category, '>') level)
        || ('S' || store_id)
    )
"""


def upgrade() -> None:
    op.drop_index("products_by_words")
    # With only what is on sale in it, categories are counted without reading the products.
    op.drop_index("products_by_category")
    on_sale = sa.text("NOT removed AND terms ->> 'on_sale' IS DISTINCT FROM 'false'")
    op.create_index(
        "products_by_category", "products", ["category", "store_id"], postgresql_where=on_sale
    )
    op.execute(_GRAMS)
    op.execute(_PRODUCT_GRAMS)
    grams = sa.text("product_grams(words, name_words, category, store_id)")
    op.create_index("products_by_grams", "products", [grams], postgresql_using="gin")
    for name, first in [
        ("products_by_price", "price"),
        ("products_by_name", '"left"(name_words, 200)'),
        ("products_by_name_length", "length(name)"),
    ]:
        op.create_index(
            name, "products", [sa.text(first), "id"], postgresql_where=sa.text("NOT removed")
        )
