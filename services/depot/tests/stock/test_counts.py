"""A count means what its maker saw, wherever the goods are at that moment."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from mallbots_depot.stores import Stores
from tests.support.rig import key
from tests.support.waiting import eventually

BOT = {"bot_id": "bot"}


@pytest.fixture
def count(depot, staff):
    """Here a product's SKU is its id. Asking stores for it is in the pacts and the journeys."""
    depot.service.state.wiring[Stores].ids_of = lambda _, skus, *__: [
        None if sku == "nothing" else sku for sku in skus
    ]

    def send(basis, as_of=None, status=200, **by_sku):
        counts = [{"sku": sku, "quantity": quantity} for sku, quantity in by_sku.items()]
        body = {"store_id": "grocer", "basis": basis, "counts": counts}
        answer = staff.post("/stock/counts", json=body | {"as_of": as_of and as_of.isoformat()})
        assert answer.status_code == status, answer.text
        return answer.json()

    return send


@pytest.fixture
def take(depot, staff, reserve):
    def start_picking(order, units, marked=None):
        assert reserve(order, tea=units) is None
        depot.command("initiate-shopping", order_id=order)
        staff.post(f"/shopping-lists/{order}/assign", json=BOT).raise_for_status()
        if marked is not None:
            line = f"/shopping-lists/{order}/lines/tea"
            staff.put(line, json=BOT | {"picked": marked}).raise_for_status()

    return start_picking


def finish(staff, order):
    return staff.post(f"/shopping-lists/{order}/complete", json=BOT).raise_for_status().json()


def for_sale(staff):
    """It also checks that the history adds up to what is on hand."""
    stock, movements = staff.get("/stock/tea").json(), staff.get("/stock/tea/movements").json()
    assert sum(each["delta"] for each in movements["items"]) == stock["on_hand"]
    return stock["available"]


def test_a_shelf_count_allows_for_the_trolley(staff, count, take):
    count("shelf", tea=10)
    take("order", 3, marked=3)

    count("shelf", tea=7)
    finish(staff, "order")

    assert for_sale(staff) == 7


def test_a_tills_count_allows_for_a_bag_until_it_is_collected(depot, staff, count, take):
    count("shelf", tea=6)
    for order in "cancelled", "collected":
        take(order, 3)
        finish(staff, order)
    depot.event("ordering", "order.completed", id="collected")

    count("unsold", tea=3)
    assert for_sale(staff) == 0
    depot.command("cancel-shopping-list", order_id="cancelled")

    assert for_sale(staff) == 3


def test_a_count_below_what_is_reserved_stops_sales_and_names_the_newest(
    depot, staff, count, take, reserve
):
    count("shelf", tea=10)
    take("older", 1)
    take("newer", 1)

    counted = count("shelf", tea=1, nothing=5)

    assert (counted["updated"], counted["unknown"]) == (1, ["nothing"])
    assert counted["short_orders"] == ["newer"]
    assert reserve("late", tea=1) == "out_of_stock"
    staff.put("/shopping-lists/older/lines/tea", json=BOT | {"picked": 1})
    staff.put("/shopping-lists/newer/lines/tea", json=BOT | {"picked": 0})
    assert finish(staff, "newer")["stops"][0]["items"][0]["picked"] == 0
    assert for_sale(staff) == 0
    depot.command("cancel-shopping-list", order_id="older")
    assert for_sale(staff) == 1


def test_a_delivery_is_taken_while_it_is_short_and_a_put_is_still_refused(staff, count, take):
    count("shelf", tea=5)
    take("order", 5)
    count("shelf", tea=0)

    delivery = {"delta": 2, "reason": "Delivery"}
    assert staff.post("/stock/tea/adjustments", json=delivery, headers=key()).json()["short"] == 3
    assert staff.put("/stock/tea", json={"on_hand": 4}).status_code == 409


def test_a_count_that_was_delayed_allows_for_what_was_picked_since(staff, count, take):
    count("shelf", tea=20)
    then = datetime.now(UTC)
    take("order", 3)
    finish(staff, "order")

    count("shelf", then, tea=10)
    assert for_sale(staff) == 7

    assert count("shelf", then - timedelta(seconds=1), tea=99)["counts"][0]["outcome"] == "stale"
    count("shelf", then + timedelta(hours=1), status=422, tea=99)
    assert for_sale(staff) == 7


def test_ten_thousand_counts_take_a_few_statements(depot, count, watch_sql):
    sql = watch_sql(depot)

    assert count("unsold", **{f"sku-{n}": n for n in range(10_000)})["updated"] == 10_000

    assert len(sql.statements) < 10


def test_late_counts_read_the_movements_since_in_one_statement(
    depot, staff, count, reserve, watch_sql
):
    skus = [f"sku-{n}" for n in range(50)]
    added = [{"id": sku, "store_id": "grocer", "first_count": 9, "version": 1} for sku in skus]
    topic, type_ = "mallbots.stores.events", "mallbots.product.added.v1"
    depot.receive(*(depot.envelope(topic, type_, product) for product in added))
    then = datetime.now(UTC)
    reserve("order", **dict.fromkeys(skus, 2))
    depot.command("initiate-shopping", order_id="order")
    staff.post("/shopping-lists/order/assign", json=BOT)
    finish(staff, "order")
    sql = watch_sql(depot)

    counted = count("shelf", then, **dict.fromkeys(skus, 5))

    assert {each["on_hand"] for each in counted["counts"]} == {3}
    assert len(sql.statements) < 10


def test_marks_outlive_a_release_and_a_list_cannot_hold_too_many(staff, count, take):
    count("shelf", tea=5)
    take("order", 3, marked=2)
    line = "/shopping-lists/order/lines/tea"
    assert staff.put(line, json=BOT | {"picked": 4}).status_code == 422

    assert staff.post("/shopping-lists/order/release", json=BOT).json()["status"] == "available"
    staff.post("/shopping-lists/order/assign", json=BOT)

    assert finish(staff, "order")["stops"][0]["items"][0]["picked"] == 2
    reasons = {each["reason"] for each in staff.get("/stock/tea/movements").json()["items"]}
    assert reasons == {"counted on the shelf", "picked", "not found"}


def test_a_picker_works_only_as_themselves(depot, count, take):
    take("order", 1)
    path, other = "/shopping-lists/order/complete", depot.as_("other", "picker")

    assert other.post(path, json=BOT).status_code == 403
    assert other.post(path, json={"bot_id": "other"}).status_code == 409
    assert depot.as_("bot", "picker").post(path, json=BOT).status_code == 200


def test_an_order_waits_for_the_event_that_may_bring_its_products_count(depot):
    item = {"product_id": "new", "store_id": "grocer", "name": "New", "quantity": 3}
    order = {"order_id": "order", "items": [item], "stores": []}
    topic, type_ = "mallbots.depot.commands", "mallbots.depot.create-shopping-list.v1"
    depot.receive(depot.envelope(topic, type_, order))
    assert depot.sql("SELECT type FROM outbox") == []

    depot.event("stores", "product.added", id="new", store_id="grocer", version=1, first_count=2)
    depot.pass_time(seconds=2)

    assert depot.sql("SELECT type FROM outbox") == [{"type": "mallbots.reply.refused.v1"}]


def test_an_event_tells_of_a_count_a_pick_and_a_new_level(depot, staff, count, take):
    count("shelf", tea=8)
    take("first", 1)
    take("second", 2)
    finish(staff, "first")

    told = [each for each in depot.sent() if ".stock." in each.type]
    assert [(e.type.split(".")[2], e.data["on_hand"], e.data["level"]) for e in told] == [
        ("counted", 8, "in_stock"),
        ("moved", 8, "low"),
        ("moved", 7, "low"),
    ]


def test_a_count_is_not_defeated_by_new_products_that_keep_arriving(depot, count):
    skus = [f"tea-{n}" for n in range(1000)]

    def added(sku):
        data = {"id": sku, "store_id": "grocer", "first_count": 12, "version": 1}
        return depot.envelope("mallbots.stores.events", "mallbots.product.added.v1", data)

    def arrive():
        for start in range(0, len(skus), 5):
            depot.receive(*map(added, skus[start : start + 5]))

    with ThreadPoolExecutor() as pool:
        arriving = pool.submit(arrive)
        count("shelf", **dict.fromkeys(skus, 2))
        arriving.result()

    assert depot.sql("SELECT sum(shelf) FROM stock")[0]["sum"] == 2000


def test_a_new_product_waits_for_a_bulk_counts_turn_without_holding_its_rows(shop):
    waiting = """
        SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database
        WHERE locktype = 'advisory' AND NOT granted AND datname = current_database()
    """
    with ThreadPoolExecutor(1) as pool:

        def count_as_a_product_arrives(tx):
            tx.take_turns("grocer")
            adding = pool.submit(shop.add, "new", 5, continues="tea")
            eventually(lambda: shop.rig.sql(waiting))
            free = tx.execute(sa.text("SELECT id FROM stock FOR UPDATE SKIP LOCKED"))
            return adding, free.scalars().all()

        adding, free = shop.rig.service.database.run(count_as_a_product_arrives)
        adding.result()

    assert ("tea" in free, shop.for_sale("new")) == (True, 5)


def test_a_negative_count_is_read_as_none(shop):
    shop.count("tea", 5)

    assert shop.count("tea", -1, by="unsold")["counts"][0]["on_hand"] == 0
