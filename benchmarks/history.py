"""Fills search's database with orders, far faster than messages could."""

from pathlib import Path
from typing import Any

import psycopg
from psycopg import sql

_TABLES = ["orders", "orders_by_store", "orders_by_product"]
# For each index, the statements that drop it and make it again.
_INDEXES = """
    SELECT coalesce(altering || ' DROP CONSTRAINT ' || conname,
                    'DROP INDEX ' || indexrelid::regclass),
           coalesce(altering || ' ADD ' || pg_get_constraintdef(c.oid), pg_get_indexdef(indexrelid))
    FROM pg_index LEFT JOIN pg_constraint c ON conindid = indexrelid,
         concat('ALTER TABLE ', indrelid::regclass) altering
    WHERE indrelid = ANY(%s::regclass[])
"""
_SOME_OF_EACH = {
    "customer_id": "SELECT DISTINCT customer_id FROM orders",
    "store_id": "SELECT id FROM stores",
    "product_id": "SELECT DISTINCT product_id FROM orders_by_product",
    "status, common": "SELECT 'completed'",
    "status, rare": "SELECT 'rejected'",
    "created_from": "SELECT '2025-03-01T00:00:00Z'",
    "created_to": "SELECT '2025-10-01T00:00:00Z'",
    "min_total": "SELECT generate_series(8000, 9000, 10)",
    "max_total": "SELECT generate_series(1000, 2000, 10)",
    "q, a code": "SELECT code FROM orders ORDER BY id LIMIT 1000",
    "q, a customer": "SELECT left(name, 8) FROM customers",
    "q, a product": "SELECT left(folded_name, 8) FROM product_names",
    "q, in a few dozen names": "SELECT left(folded_name, 2) FROM product_names",
    "q, in most names": "SELECT left(folded_name, 1) FROM product_names",
}
MIDDLE = "2025-07-01T00:00:00Z"


def fill(url: str, orders: int) -> None:
    script = sql.SQL(Path(__file__).with_name("history.sql").read_text()).format(orders=orders)
    with psycopg.connect(url, autocommit=True) as database:
        database.execute("SET work_mem = '256MB'; SET maintenance_work_mem = '256MB'")
        # Neither changes how the tables are read: no write-ahead log, and the indexes built last.
        for table in _TABLES:
            database.execute(f"ALTER TABLE {table} SET UNLOGGED")
        indexes = database.execute(_INDEXES, [_TABLES]).fetchall()
        for drop, _ in indexes:
            database.execute(drop)
        database.execute(script)
        for _, create in indexes:
            database.execute(create)
        database.execute("VACUUM ANALYZE")


def filters(url: str) -> dict[str, list[Any]]:
    """Values worth asking for, by a parameter's name and, after a comma, the kind of value."""
    with psycopg.connect(url) as database:
        return {
            name: sorted(value for [value] in database.execute(query))
            for name, query in _SOME_OF_EACH.items()
        }
