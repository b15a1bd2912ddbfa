"""Ordering's recovery, and with it the hold that every service has from the chassis."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.restore.published_states import publish_states
from mallbots_chassis.storage.errors import OnHold
from mallbots_chassis.storage.restore_gate import Work, doing
from tests.support import monitoring
from tests.support.restoring import Remembered, beat, recover, resume
from tests.support.rig import key

NEW_ORDER = {"payment_id": "hold", "items": [{"product_id": "tea", "quantity": 1}]}
HISTORIES = "SELECT stream_id, version, type FROM order_events ORDER BY 1, 2"


def place(rig):
    return rig.as_("customer").post("/orders", json=NEW_ORDER, headers=key())


def go(mall, *steps, order=None):
    rig, order = mall.rig, order or mall.order(("tea", 2), ("jam", 1)).json()["id"]
    picked = [{"product_id": "tea", "picked": 1}]
    for step in steps:
        match step:
            case "approve" | "reject":
                rig.command(f"{step}-order", order_id=order, reason="out_of_stock")
            case "pick":
                rig.event("depot", "shopping-list.completed", id=order, items=picked)
            case "cancel":
                mall.customer.post(f"/orders/{order}/cancel")
            case _:
                rig.event("payments", f"invoice.{step}", id=order, reason="not_collected")
    return order


def fire_timers(rig, **after):
    with doing(Work.BACKGROUND):
        rig.pass_time(**after)


def end_connections(rig):
    """Another incarnation of the same database, as after a restart."""
    rig.sql("UPDATE restore_check SET incarnation = 'earlier'")


def test_every_order_comes_back_as_it_stood_and_by_the_way_that_it_went(mall, ordering, back_up):
    orders = [go(mall, "approve"), go(mall)]
    backup = back_up(ordering)
    go(mall, "pick", "paid", order=orders[0])
    go(mall, "reject", order=orders[1])
    ways = [], ["cancel"], ["approve"], ["approve", "cancel"], ["approve", "pick", "cancelled"]
    orders += [go(mall, *steps) for steps in ways]

    restored = backup.restore()
    assert recover(restored) == recover(restored) == {}

    assert restored.sql(HISTORIES) == ordering.sql(HISTORIES)
    for path in (f"/orders/{order}" for order in orders):
        assert restored.as_("customer").get(path).json() == mall.customer.get(path).json()


def test_on_hold_it_answers_reads_and_does_nothing_else_until_it_is_recovered_and_resumed(
    mall, ordering, back_up
):
    order = go(mall, "approve")
    backup = back_up(ordering)
    beat(ordering)
    restored = backup.restore()
    admin = restored.as_("admin", "admin")

    assert "forgotten a heartbeat" in restored.service.guard.look().cause

    assert admin.get(f"/orders/{order}").json()["status"] == "approved"
    assert "is on hold" in place(restored).json()["detail"]
    assert monitoring.scrape(restored.service)["mallbots_on_hold",] == 1
    with pytest.raises(OnHold):
        fire_timers(restored, days=3)
    with pytest.raises(OnHold), doing(Work.BACKGROUND):
        restored.command("reject-order", order_id=order, reason="any")
    assert admin.post("/ops/ordering/hold/resume").json()["code"] == "not_recovered"
    recover(restored)
    assert place(restored).status_code == 503

    resume(restored)

    fire_timers(restored)
    assert admin.get(f"/orders/{order}").json()["status"] == "approved"
    assert place(restored).status_code == 202
    end_connections(restored)
    assert restored.service.guard.look() is None


def test_a_forgotten_command_shows_a_restore_that_lost_no_pulse(mall, ordering, back_up):
    order = go(mall, "approve")
    backup = back_up(ordering)
    go(mall, "approve", order=order)

    assert "approve-order" in backup.restore().service.guard.look().cause


def test_a_copy_that_lost_nothing_goes_on_unless_kafka_cannot_vouch_for_it(mall, ordering, back_up):
    go(mall, "approve")
    assert back_up(ordering).restore().service.guard.look() is None
    assert "Kafka lacks" in back_up(ordering).restore(wiped=True).service.guard.look().cause

    end_connections(ordering)
    ordering.service.detector.kafka_log = Remembered([])
    assert ordering.service.guard.look() is None


def test_an_upgrade_handles_the_events_that_the_last_release_passed_over(mall, ordering):
    order = go(mall, "approve")
    beat(ordering)
    ordering.pass_time(minutes=10)  # With its connector down, no pulse comes back.
    picked = {"id": order, "items": [{"product_id": "tea", "picked": 1}]}
    event = ordering.envelope(
        "mallbots.depot.events", "mallbots.shopping-list.completed.v1", picked
    )
    now = {"ce_time": ordering.service.database.clock().isoformat()}
    ordering.service.detector.kafka_log = Remembered([replace(event, headers=event.headers | now)])

    assert ordering.service.guard.look() is None
    assert mall.customer.get(f"/orders/{order}").json()["status"] == "ready"


def test_while_kafka_cannot_be_asked_orders_are_taken_and_timers_wait(mall, ordering, back_up):
    order = go(mall, "approve")
    restored = back_up(ordering).restore()
    kafka = restored.service.detector.kafka_log

    @contextmanager
    def down():
        raise Unavailable("Kafka does not answer.")
        yield

    kafka.reading = down
    with pytest.raises(Unavailable):
        restored.service.guard.look()
    assert place(restored).status_code == 202
    with pytest.raises(OnHold):
        fire_timers(restored, days=3)

    del kafka.reading
    assert restored.service.guard.look() is None
    fire_timers(restored)
    assert restored.as_("customer").get(f"/orders/{order}").json()["status"] == "cancelled"


def test_an_order_that_has_gone_two_ways_is_named(mall, ordering, back_up):
    order = go(mall)
    backup = back_up(ordering)
    go(mall, "approve", order=order)
    restored = backup.restore()
    restored.command("reject-order", order_id=order, reason="timed_out")

    assert "published as approved, and is rejected here" in recover(restored)[f"order {order}"]


def test_states_are_published_from_the_tables_as_they_last_were(mall, ordering):
    for steps in [], ["reject"], ["approve", "pick"], ["approve", "pick", "paid"]:
        go(mall, *steps)
    last = {event.key: (event.type, event.data) for event in ordering.sent()}

    [orders] = ordering.service.recovery.published
    assert sum(publish_states(ordering.service.database, orders)) == 4

    assert {event.key: (event.type, event.data) for event in ordering.sent()} == last


def test_a_rebuild_passes_over_a_lost_payload_and_names_it_unless_a_later_one_follows(ordering):
    def product(id_, **headers):
        data = {"id": id_, "store_id": "grocer", "name": "New", "price": 1, "currency": "USD"}
        data |= {"removed": False, "version": 2}
        return ordering.envelope(
            "mallbots.stores.events", "mallbots.product.added.v1", data, **headers
        )

    lost = {}
    batch = [product("tea", ce_dataref="gone"), product("jam", ce_dataref="gone"), product("tea")]

    assert ordering.service.inbox.copy_again(batch, lost) == 1
    assert list(lost) == ["jam"]
