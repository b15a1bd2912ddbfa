"""Postgres's own plan for each filter, over enough orders for the choice to matter."""

import re

import sqlalchemy as sa

FILL = """
    INSERT INTO orders (id, code, customer_id, status, items, total, currency, created_at, version)
    SELECT n, 'C' || n, n % 2000, CASE n % 1000 WHEN 0 THEN 'ready' ELSE 'completed' END, '[]',
           n * 7919 % 10000, 'USD', timestamptz '2026-01-01Z' + n * interval '1 minute', 1
    FROM generate_series(1, 10000) n;
    INSERT INTO orders_by_store SELECT id::int % 50, created_at, id, total FROM orders;
    INSERT INTO orders_by_product SELECT id::int % 2000, created_at, id, 1 FROM orders;
    INSERT INTO product_names SELECT n, n, md5(n::text) FROM generate_series(0, 1999) n;
    INSERT INTO customers SELECT id, folded_name, folded_name, 1 FROM product_names;
    SELECT gin_clean_pending_list('customers_by_text');
    SELECT gin_clean_pending_list('product_names_by_text');
    ANALYZE
"""

CONDITIONS = [
    ({"customer_id": "7"}, ["customer_id = '7'"]),
    ({"store_id": "7"}, ["store_id = '7'"]),
    ({"product_id": "7"}, ["product_id = '7'"]),
    ({"status": "ready"}, ["status = 'ready'"]),
    ({"created_from": "2026-01-05T00:00:00Z"}, ["created_at >="]),
    ({"created_to": "2026-01-02T00:00:00Z"}, ["created_at <="]),
    ({"min_total": 9990}, ["total >="]),
    ({"max_total": 10}, ["total <="]),
    ({"q": "c4ca42"}, ["code = 'C4CA42'", "folded_name ~~", "folded_name ~~"]),
]


def plan_of(search, filters):
    """Of the very statement that the route sends."""
    engine, sent = search.service.database.engine, []

    def note(_connection, _cursor, statement, parameters, *_):
        sent.append((statement, parameters))

    sa.event.listen(engine, "before_cursor_execute", note)
    search.as_("staff", "staff").get("/search/orders", params=filters).raise_for_status()
    sa.event.remove(engine, "before_cursor_execute", note)
    statement, parameters = sent[0]
    with engine.connect() as connection:
        return "\n".join(connection.exec_driver_sql(f"EXPLAIN {statement}", parameters).scalars())


def test_each_filter_is_a_condition_of_an_index(start_service):
    search = start_service("search")
    for statement in FILL.split(";"):
        search.sql(statement)

    # That an index appears proves nothing: one can be read from end to end, and filtered.
    for filters, wanted in CONDITIONS:
        plan = plan_of(search, filters)
        conditions = " ".join(re.findall("Index Cond: .*", plan))
        assert all(conditions.count(part) >= wanted.count(part) for part in wanted), plan
