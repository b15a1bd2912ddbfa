"""A replication slot is lost, and the way back from that."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

from mallbots_cli import provision, topology
from tests.drills.evidence import ORDER_EVENTS, Evidence
from tests.support.waiting import eventually


@pytest.fixture
def sql(stack):
    def execute(service, statement, *parameters):
        with psycopg.connect(stack.databases[service], autocommit=True) as connection:
            cursor = connection.execute(statement, parameters or None)
            return cursor.fetchone()[0] if cursor.description and cursor.rowcount else None

    return execute


@pytest.fixture
def shop(mall):
    """Places an order each time it is called. Afterwards each must have reserved exactly once."""
    customer, product, orders = mall.customer(), mall.product(price=100, on_hand=1000), []

    def place():
        orders.append(customer.order({product: 1}, customer.hold(100)))
        return orders[-1]

    yield place
    ended = [mall.until(f"/search/orders/{order}", "approved", "completed") for order in orders]
    completed = sum(order["status"] == "completed" for order in ended)
    assert mall.stock(product) == {"on_hand": 1000 - completed, "reserved": len(orders) - completed}


def slot_of(mall):
    return mall.admin.read("/ops/ordering/status")["slot"]


def republish(mallbots):
    done = mallbots("republish", "ordering")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.slow
def test_a_slot_is_dropped_while_orders_arrive(mall, sql, shop, mallbots):
    def drop():
        shop()
        try:
            sql(
                "ordering",
                "SELECT pg_terminate_backend(active_pid, 5000), "
                "pg_drop_replication_slot(slot_name) FROM pg_replication_slots",
            )
        except psycopg.errors.ObjectInUse:
            return False
        shop()
        return slot_of(mall) is None

    eventually(drop)
    for _ in range(5):
        shop()

    assert "Republished" in republish(mallbots)


@pytest.mark.slow
def test_a_slot_is_invalidated_while_orders_arrive(stack, mall, sql, shop, stopped, mallbots):
    def outrun_the_slot():
        shop()
        sql("ordering", "SELECT pg_switch_wal()")
        sql("ordering", "CHECKPOINT")
        return slot_of(mall)["wal_status"] == "lost"

    with stopped("connect"):
        sql("ordering", "ALTER SYSTEM SET max_slot_wal_keep_size = '1MB'")
        try:
            sql("ordering", "SELECT pg_reload_conf()")
            eventually(outrun_the_slot)
        finally:
            sql("ordering", "ALTER SYSTEM RESET max_slot_wal_keep_size")
            sql("ordering", "SELECT pg_reload_conf()")
    stranded = shop()
    eventually(lambda: "the replication slot is lost" in stack.log_path("ordering").read_text())
    assert mall.sagas(stranded) == {}

    assert "Dropping the lost slot" in republish(mallbots)


@contextmanager
def compacting_at_once(stack):
    kafka, eager = (
        {"bootstrap.servers": stack.kafka},
        {"min.compaction.lag.ms": "0", "max.compaction.lag.ms": "500"},
    )
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setitem(topology.TOPICS, ORDER_EVENTS, eager)
            provision.topics(kafka, 3, 1)
        yield
    finally:
        provision.topics(kafka, 3, 1)


def types_in_kafka(stack, order):
    return [record.type.split(".")[2] for record in Evidence(stack).records(ORDER_EVENTS, [order])]


@pytest.mark.slow
def test_search_rebuilt_from_a_compacted_topic_after_a_republish_shows_no_older_state(
    stack, mall, sql, shop, mallbots
):
    order = shop()
    mall.picker().pick(order)
    mall.counter.hand_over(order)
    mall.until(f"/search/orders/{order}", "completed")
    republish(mallbots)
    eventually(
        lambda: (
            types_in_kafka(stack, order)[-8:] == ["created", "approved", "ready", "completed"] * 2
        )
    )
    with compacting_at_once(stack):
        # Kafka never compacts the segment that it is writing, so more orders must follow.
        eventually(lambda: shop() and types_in_kafka(stack, order) == ["completed"], 120)
    sql("search", "TRUNCATE orders, orders_by_store, orders_by_product, customers, stores")

    assert mallbots("rebuild", "search").returncode == 0
    found = mall.admin.read(f"/search/orders/{order}")
    assert (found["status"], found["version"]) == ("completed", 4)


def test_a_rebuild_repairs_search_while_it_answers_and_sends_nothing(mall, sql, shop, mallbots):
    order = shop()
    right = mall.until(f"/search/orders/{order}", "approved")
    by_product = f"/search/orders?product_id={right['items'][0]['product_id']}"
    sql("search", "UPDATE orders SET total = 1 WHERE id = %s", order)
    sql("search", "DELETE FROM orders_by_product WHERE order_id = %s", order)
    sql("search", "UPDATE customers SET name = 'wrong' WHERE id = %s", right["customer_id"])
    assert mall.admin.read(by_product)["items"] == []

    with ThreadPoolExecutor(1) as pool:
        rebuilding = pool.submit(mallbots, "rebuild", "search")
        eventually(
            lambda: mall.admin.send("GET", by_product).raise_for_status() and rebuilding.done()
        )

    assert rebuilding.result().stdout.startswith("Rebuilt search from")
    assert mall.admin.read(by_product)["items"] == [right]
    assert sql("search", "SELECT count(*) FROM outbox WHERE topic NOT LIKE '%.pulse'") == 0


@pytest.mark.slow
def test_an_idle_outbox_does_not_pin_the_wal(sql):
    sql("search", "SELECT pg_logical_emit_message(true, 'another tool', 'hello')")
    sql("search", "CREATE TABLE busy AS SELECT generate_series(1, 300000); DROP TABLE busy")
    written = sql("search", "SELECT pg_current_wal_insert_lsn()")
    is_past = "SELECT restart_lsn >= %s FROM pg_replication_slots"

    assert not sql("search", is_past, written)
    eventually(lambda: sql("search", is_past, written), 180)
