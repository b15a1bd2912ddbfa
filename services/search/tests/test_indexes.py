"""What Postgres really reads for each filter, over enough orders for the plan to matter."""

import pytest
import sqlalchemy as sa

from mallbots_chassis.ids import id_of

ORDERS = 20_000
# Of 2,000 products in 4 stores, every other order has product 0. Every name holds "any".
FILL = f"""
    INSERT INTO orders (id, code, customer_id, status, items, total, currency, created_at, version)
    SELECT n, 'C' || n, n % 1999, CASE n % 1000 WHEN 1 THEN 'ready' ELSE 'completed' END,
           json_build_array(json_build_object('line_id', '1', 'product_id', p::text,
               'store_id', (p % 4)::text, 'name', 'x', 'unit_price', total, 'quantity', 1,
               'amount', total, 'picked', null, 'picked_amount', null)),
           total, 'USD', timestamptz '2026-01-01Z' + n * interval '1 minute', 1
    FROM generate_series(1, {ORDERS}) n,
         LATERAL (SELECT n % 2 * (n % 2000), n * 7919 % 10000) drawn (p, total);
    INSERT INTO orders_by_store SELECT items -> 0 ->> 'store_id', created_at, id FROM orders;
    INSERT INTO orders_by_product SELECT items -> 0 ->> 'product_id', created_at, id FROM orders;
    INSERT INTO product_names SELECT n, n, 'any good ' || n || '.' FROM generate_series(0, 1999) n;
    INSERT INTO customers SELECT n, n, 'any one ' || n || '.', 1 FROM generate_series(0, 1999) n;
    INSERT INTO stores SELECT n, n, CASE WHEN n < 2 THEN :owner END, 1 FROM generate_series(0, 3) n;
    ANALYZE
"""

FILTERS = [
    {},
    {"customer_id": "7"},
    {"store_id": "1"},
    {"product_id": "0"},
    {"status": "ready"},
    {"status": "ready", "store_id": "1"},
    {"created_from": "2026-01-05T00:00:00Z"},
    {"created_to": "2026-01-02T00:00:00Z"},
    {"min_total": 9990},
    {"max_total": 10},
    {"q": "c5"},
    {"q": "1777. one"},
    {"q": "good 0."},
    {"q": "any"},
]


def orders_read(search, caller, filters):
    """Rows of the order tables that the route's own statements touch, and the page it gives."""
    engine, sent = search.service.database.engine, []

    def note(_connection, _cursor, statement, parameters, *_):
        sent.append((statement, parameters))

    def rows_in(node):
        rows = node["Actual Rows"] + node.get("Rows Removed by Filter", 0)
        own = rows * node["Actual Loops"] if "orders" in node.get("Relation Name", "") else 0
        return own + sum(map(rows_in, node.get("Plans", [])))

    sa.event.listen(engine, "before_cursor_execute", note)
    page = caller.get("/search/orders", params=filters).raise_for_status().json()
    sa.event.remove(engine, "before_cursor_execute", note)
    with engine.connect() as connection:
        rows = 0
        for sql, given in sent:
            if "SELECT" in sql:
                plan = connection.exec_driver_sql(f"EXPLAIN (ANALYZE, FORMAT JSON) {sql}", given)
                rows += rows_in(plan.scalar()[0]["Plan"])
            else:
                connection.exec_driver_sql(sql)
    return rows, page


@pytest.mark.parametrize("role", ["staff", "merchant"])
def test_no_filter_reads_more_than_a_few_pages_of_orders(start_service, role):
    search = start_service("search")
    for statement in FILL.split(";"):
        search.sql(statement, owner=id_of("someone"))
    caller = search.as_("someone", role)

    # A merchant's share of a total is in no index, so a rare small one is found by reading on.
    for filters in [f for f in FILTERS if role == "staff" or "max_total" not in f]:
        rows, page = orders_read(search, caller, filters)
        assert page["items"], filters
        assert rows < ORDERS / 20, filters
        if cursor := page["next_cursor"]:
            rows, later = orders_read(search, caller, filters | {"cursor": cursor})
            assert rows < ORDERS / 20, filters
            assert later["items"][0]["created_at"] < page["items"][-1]["created_at"]
