-- A year of two-line orders from 1,000 customers, for 1,000 products in 20 stores. So few that
-- even at 100,000 orders a filter fills its pages, and both sizes answer with as many rows.
INSERT INTO stores (id, name, version)
SELECT md5('store' || n)::uuid, 'Store ' || n, 1 FROM generate_series(0, 19) n;

INSERT INTO customers (id, name, folded_name, version)
SELECT md5('customer' || n)::uuid, name, name, 1
FROM generate_series(0, 999) n, left(md5('person' || n), 12) name;

CREATE TEMPORARY TABLE catalogue AS
SELECT *, json_build_object(
    'line_id', id, 'product_id', id, 'store_id', store_id, 'name', name, 'unit_price', price,
    'quantity', 1, 'amount', price, 'picked', 1, 'picked_amount', price
)::text AS item
FROM (
    SELECT n, md5('product' || n)::uuid::text AS id, md5('store' || n % 20)::uuid::text AS store_id,
           left(md5('thing' || n), 12) AS name, 100 + n * 7919 % 4900 AS price
    FROM generate_series(0, 999) n
) products;
ANALYZE catalogue;

INSERT INTO product_names (id, product_id, folded_name) SELECT id, id, name FROM catalogue;

-- The second product is 1 to 19 past the first, and so from another store.
WITH drawn AS MATERIALIZED (
    SELECT n, lpad(to_hex(n), 32, '0')::uuid::text AS id, random(0, 999) AS customer,
           random(0, 999) AS product, random(1, 19) AS offset_,
           timestamptz '2025-01-01Z' + interval '365 days' * n / {orders} AS at
    FROM generate_series(1, {orders}) n
), placed AS (
    INSERT INTO orders (id, code, customer_id, status, items, total, currency, created_at, version)
    SELECT drawn.id, upper(lpad(to_hex(drawn.n), 6, '0')), md5('customer' || customer)::uuid,
           CASE WHEN drawn.n % 500 = 0 THEN 'rejected' ELSE 'completed' END,
           ('[' || a.item || ',' || b.item || ']')::json, a.price + b.price, 'USD', at, 4
    FROM drawn
    JOIN catalogue a ON a.n = product
    JOIN catalogue b ON b.n = (product + offset_) % 1000
), lines AS (
    SELECT drawn.id AS order_id, at, catalogue.id AS product_id, store_id
    FROM drawn, LATERAL (VALUES (product), ((product + offset_) % 1000)) line (n)
    JOIN catalogue ON catalogue.n = line.n
), by_store AS (
    INSERT INTO orders_by_store (store_id, created_at, order_id)
    SELECT store_id, at, order_id FROM lines
)
INSERT INTO orders_by_product (product_id, created_at, order_id)
SELECT product_id, at, order_id FROM lines;
