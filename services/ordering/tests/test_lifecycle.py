from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

import pytest

from mallbots_mall.pickup import Slot
from mallbots_ordering import domain


class Order:
    """An order for two of tea and one of jam, and what the other services can do to it."""

    def __init__(self, mall):
        self.rig, self.customer = mall.rig, mall.customer
        self.id = mall.order(("tea", 2), ("jam", 1)).json()["id"]
        self.path = f"/orders/{self.id}"

    def approve(self):
        return self.rig.command("approve-order", order_id=self.id).data.get("reason")

    def reject(self):
        reply = self.rig.command("reject-order", order_id=self.id, reason="out_of_stock")
        return reply.data.get("reason")

    def pick(self, **picked):
        items = [{"product_id": id_, "picked": count} for id_, count in picked.items()]
        self.rig.event("depot", "shopping-list.completed", id=self.id, items=items)

    def cancel(self):
        return self.customer.post(f"{self.path}/cancel")

    def shows(self, *fields):
        order = self.customer.get(self.path).json()
        return tuple(order[name] for name in fields)

    def published(self):
        return [event.type.split(".")[2] for event in self.rig.sent()]


@pytest.fixture
def order(mall):
    return Order(mall)


def test_an_order_completes_once_though_every_message_comes_again(ordering, order):
    for _ in range(2):
        assert order.approve() is None
        order.pick(tea=1, jam=0)
        ordering.event("payments", "invoice.paid", id=order.id)

    assert order.published() == ["created", "approved", "ready", "completed"]
    assert order.shows("status", "total", "picked_total") == ("completed", 800, 300)
    assert [item["picked"] for item in order.shows("items")[0]] == [1, 0]
    history = order.customer.get(f"{order.path}/history").json()["items"]
    assert [event["type"] for event in history] == ["created", "approved", "ready", "completed"]
    assert order.cancel().status_code == 409


def test_an_order_is_for_its_customer_and_for_staff(ordering, order):
    for caller, status in (
        (ordering.as_("other", "merchant"), 404),
        (ordering.as_("s", "staff"), 200),
    ):
        assert caller.get(order.path).status_code == status
        assert caller.get(f"{order.path}/history").status_code == status
        assert caller.post(f"{order.path}/cancel").status_code == status


def test_a_rejected_order_stays_rejected(order):
    assert [order.reject(), order.reject(), order.approve()] == [None, None, "order_is_off"]
    assert order.cancel().status_code == 409
    assert order.shows("status", "reason") == ("rejected", "out_of_stock")
    assert order.published() == ["created", "rejected"]


def test_an_early_cancel_refuses_the_approval_and_lets_the_rejection_succeed(order):
    assert [order.cancel().status_code for _ in range(2)] == [200, 200]
    assert [order.approve(), order.reject()] == ["order_is_off", None]
    assert order.shows("status", "reason") == ("cancelled", "requested")
    assert order.published() == ["created", "cancelled"]


def test_an_order_cancelled_after_approval_repeats_its_answer_and_ignores_the_pick(order):
    order.approve()
    order.cancel()
    assert order.approve() is None
    order.pick(tea=2, jam=1)
    assert order.published() == ["created", "approved", "cancelled"]


def test_once_an_order_is_ready_only_its_invoice_cancels_it(ordering, order):
    order.approve()
    order.pick(tea=2, jam=1)
    refused = order.cancel()
    assert (refused.status_code, refused.json()["invoice"]) == (409, f"/api/v1/invoices/{order.id}")
    ordering.pass_time(hours=2)
    assert order.shows("status") == ("ready",)

    ordering.event("payments", "invoice.cancelled", id=order.id, reason="not_collected")
    assert order.shows("status", "reason") == ("cancelled", "not_collected")


def test_an_order_of_which_nothing_was_found_is_cancelled(order):
    order.approve()
    order.pick(tea=0, jam=0)
    assert order.shows("status", "reason") == ("cancelled", "nothing_picked")


def test_an_order_that_nobody_picks_in_time_is_cancelled(ordering, order):
    order.approve()
    ordering.pass_time(minutes=50)
    assert order.shows("status") == ("approved",)
    ordering.pass_time(minutes=10)
    assert order.shows("status", "reason") == ("cancelled", "not_picked")


def test_a_new_kind_of_event_leaves_the_picking_deadline(monkeypatch):
    @dataclass
    class Noted:
        pass

    now = datetime.now(UTC)
    created = domain.Order("o", "CODE", "customer", None, (), (), "USD", now, True)
    approved = domain.evolve(created, domain.Approved(now))
    assert domain.evolve(approved, domain.Cancelled("requested")).due_at is None

    monkeypatch.setattr(domain, "_apply", lambda order, _event: order)
    assert domain.evolve(approved, Noted()) == replace(approved, due_at=now)


def test_an_order_may_wait_to_be_picked_until_its_slot_ends(mall):
    slot = Slot.at(datetime.now(UTC) + timedelta(days=3), 30)
    order = mall.order(("tea", 1), slot_id=slot.id).json()
    mall.rig.command("approve-order", order_id=order["id"])

    statuses = []
    for days in 2.9, 0.2:
        mall.rig.pass_time(days=days)
        statuses.append(mall.customer.get(f"/orders/{order['id']}").json()["status"])

    assert (order["slot"]["id"], statuses) == (slot.id, ["approved", "cancelled"])
    assert mall.order(("tea", 1), slot_id="soon").json()["errors"][0]["field"] == "slot_id"


def test_the_counter_finds_an_order_by_its_code_as_it_is_typed(mall):
    order = mall.order(("tea", 1)).json()
    typed = f" {order['code'][:3]} {order['code'][3:]}".lower()

    found = mall.rig.as_("clerk", "counter").get("/orders", params={"code": typed}).json()

    assert found["items"] == [order]
