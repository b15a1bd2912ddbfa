"""The recoveries of the services whose own tests have no file for theirs."""

from datetime import UTC, datetime

from tests.support.restoring import beat, recover, resume
from tests.support.rig import REPLIES, key

STORE = {"id": "grocer", "name": "Grocer", "location": "A1"}
TEA = {"product_id": "tea", "store_id": "grocer", "name": "Tea", "unit_price": 300, "quantity": 2}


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
