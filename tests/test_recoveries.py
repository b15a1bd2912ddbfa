"""The recoveries of the services whose own tests have no file for theirs."""

from datetime import UTC, datetime

from mallbots_chassis.ids import id_of
from tests.support.restoring import Remembered, as_record, beat, recover, resume
from tests.support.rig import REPLIES, key

STORE = {"id": "grocer", "name": "Grocer", "location": "A1"}
TEA = {"product_id": "tea", "store_id": "grocer", "name": "Tea", "unit_price": 300, "quantity": 2}


def test_customers_come_back_and_an_erasure_is_done_again(start_service, back_up):
    rig = start_service("customers")
    details = {"name": "Private Name", "email": "private@example.com"}
    rig.as_("gone").post("/customers", json=details, headers=key())
    backup = back_up(rig)
    rig.command("authorize-customer", order_id="order", customer_id=id_of("gone"))
    rig.as_("gone").delete("/customers/me")
    rig.as_("new").post("/customers", json={"name": "New", "email": "new@example.com"})

    restored = backup.restore()
    assert recover(restored) == {}

    for query in "SELECT * FROM authorizations", "SELECT id, name, version FROM customers":
        assert restored.sql(f"{query} ORDER BY id") == rig.sql(f"{query} ORDER BY id")
    kept = [restored.sql(f"SELECT * FROM {table}") for table in ("outbox", "idempotency_keys")]
    assert "private@" not in str(kept)


def test_the_events_that_an_erasure_has_deleted_do_not_count_as_forgotten(start_service):
    rig = start_service("customers")
    beat(rig)
    rig.as_("gone").post("/customers", json={"name": "Gone", "email": "gone@example.com"})
    in_kafka = [as_record(row) for row in rig.sql("SELECT * FROM outbox")]
    rig.as_("gone").delete("/customers/me")
    assert {each.id for each in in_kafka} - {row["id"] for row in rig.sql("SELECT id FROM outbox")}

    rig.service.detector.kafka_log = Remembered(in_kafka)
    assert rig.service.guard.look() is None


def test_stores_and_products_come_back_at_their_versions_and_a_lost_owner_is_named(
    start_service, back_up
):
    rig = start_service("stores")
    admin = rig.as_("admin", "admin")

    def create(path, **body):
        return admin.post(path, json=body).raise_for_status().json()["id"]

    old = create("/stores", name="Old", location="A1", owner="owner")
    tea = create(f"/stores/{old}/products", sku="A", name="Tea", price=1)
    jam = create(f"/stores/{old}/products", sku="B", name="Jam", price=1)
    backup = back_up(rig)
    for price in 2, 3, 4:
        admin.patch(f"/products/{tea}", json={"price": price}).raise_for_status()
    admin.delete(f"/products/{jam}").raise_for_status()
    create(f"/stores/{old}/products", sku="B", name="Better jam", price=2)
    admin.patch(f"/stores/{old}", json={"name": "Older"}).raise_for_status()
    new = create("/stores", name="New", location="A2", owner="other")

    restored = backup.restore()
    assert list(recover(restored)) == [f"store {new}"]

    products, stores = "SELECT * FROM products ORDER BY id", "SELECT * FROM stores ORDER BY id"
    assert restored.sql(products) == rig.sql(products)
    assert restored.sql(stores) == [rig.sql(stores)[0], rig.sql(stores)[1] | {"owner": None}]


def test_a_basket_that_was_checked_out_is_not_open_again(start_service, back_up):
    rig = start_service("baskets")
    rig.event("stores", "store.created", **STORE, participating=True, version=1)
    for id_ in "tea", "jam":
        product = {"store_id": "grocer", "name": id_, "price": 300, "currency": "USD"}
        rig.event("stores", "product.added", id=id_, **product, removed=False, version=1)
    me = rig.as_("me")
    paths = [f"/baskets/{me.post('/baskets').json()['id']}"]
    me.put(f"{paths[0]}/items/jam", json={"quantity": 1})
    backup = back_up(rig)
    me.delete(f"{paths[0]}/items/jam")
    paths.append(f"/baskets/{me.post('/baskets').json()['id']}")
    for path in paths:
        for quantity in 1, 2, 3:
            me.put(f"{path}/items/tea", json={"quantity": quantity})
        me.post(f"{path}/checkout", json={"payment_id": "hold"}, headers=key()).raise_for_status()

    restored = backup.restore()
    assert recover(restored) == {}

    assert [restored.as_("me").get(p).json() for p in paths] == [me.get(p).json() for p in paths]


def test_a_saga_catches_up_and_one_whose_replies_are_lost_asks_again_past_its_deadline(
    start_service, back_up
):
    rig = start_service("cosec")
    order = {"items": [TEA], "stores": [STORE], "customer_id": "me", "payment_id": "hold"}
    order |= {"total": 600, "currency": "USD"}
    rig.event("ordering", "order.created", id="silent", **order)
    rig.sql("UPDATE sagas SET deadline = now(), due_at = now()")
    rig.sent()
    backup = back_up(rig)
    rig.event("ordering", "order.created", id="new", **order)
    while commands := [each for each in rig.sent() if each.topic.endswith(".commands")]:
        for command in commands:
            data = {"context": command.row["reply_context"]}
            rig.receive(rig.envelope(REPLIES, "mallbots.reply.succeeded.v1", data))

    restored = backup.restore()
    assert recover(restored) == {}
    resume(restored)
    restored.pass_time()

    sagas = restored.sql("SELECT order_id, status, attempts FROM sagas ORDER BY order_id")
    assert [tuple(saga.values()) for saga in sagas] == [
        ("new", "completed", 1),
        ("silent", "running", 2),
    ]


def test_the_news_of_the_lost_time_is_not_sent_again(start_service, back_up):
    rig = start_service("notifications")
    backup = back_up(rig)
    order = {"id": "order", "code": "K7M2QX", "customer_id": "me", "reason": None, "version": 2}
    order |= {"reason_detail": None, "items": [TEA | {"picked": None}], "picked_total": None}
    order |= {"total": 600, "currency": "USD", "created_at": datetime.now(UTC).isoformat()}
    rig.event("ordering", "order.approved", status="approved", **order)
    beat(rig)

    restored = backup.restore()
    assert list(recover(restored)) == ["notifications"]
    resume(restored)
    restored.event("ordering", "order.ready", status="ready", **order | {"version": 3})

    [thread] = restored.sql("SELECT notices FROM threads")
    told = [(notice["kind"], notice["status"]) for notice in thread["notices"]]
    assert told == [("approved", "skipped"), ("ready", "pending")]
