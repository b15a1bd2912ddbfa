"""The recoveries of the services whose own tests have no file for theirs."""

from datetime import UTC, datetime

from tests.support.restoring import beat, recover, resume
from tests.support.rig import REPLIES

STORE = {"id": "grocer", "name": "Grocer", "location": "A1"}
TEA = {"product_id": "tea", "store_id": "grocer", "name": "Tea", "unit_price": 300, "quantity": 2}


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
