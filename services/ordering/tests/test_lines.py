from dataclasses import dataclass, replace
from datetime import UTC, datetime

import pytest

from mallbots_chassis.ids import id_of
from mallbots_chassis.settings import Settings
from mallbots_ordering import domain

TEA = {"product_id": "tea", "store_id": "grocer", "name": "Tea", "unit_price": 300}


def quote(client, *lines, **changes):
    items = [{"product_id": id_, "quantity": quantity} for id_, quantity in lines]
    return client.post("/orders/quote", json={"items": items} | changes)


def figures(order):
    return [(i["line_id"], i["amount"], i["picked_amount"]) for i in order["items"]]


def revisions(ordering):
    return [row["revision"] for row in ordering.sql("SELECT * FROM order_events ORDER BY version")]


def test_a_quote_prices_what_the_order_will_and_stores_nothing(mall, ordering):
    lines = ("tea", 1), ("jam", 1), ("tea", 2)
    quoted = quote(mall.customer, *lines).json()

    assert figures(quoted) == [("tea", 900, None), ("jam", 200, None)]
    assert (quoted["total"], quoted["hold_amount"]) == (1100, 1100)
    assert (ordering.sent(), revisions(ordering)) == ([], [])
    assert quoted.items() <= mall.order(*lines).json().items()


def test_a_quote_is_refused_as_its_order_would_be(mall, ordering):
    mall.hear_of_product("gone", removed=True)

    assert quote(mall.customer, ("gone", 1)).json()["code"] == "unknown_product"
    assert quote(mall.customer, ("tea", 1), expected_total=1).json()["code"] == "price_changed"
    assert quote(mall.customer, ("tea", 1), customer_id="other").status_code == 403
    assert quote(mall.customer).status_code == 422
    assert quote(ordering.as_(None), ("tea", 1)).status_code == 401


def test_lines_of_one_product_keep_their_own_amounts_and_picks(ordering):
    items = [
        TEA | {"line_id": "a", "quantity": 2, "amount": 550},
        TEA | {"line_id": "b", "quantity": 1, "amount": 300},
    ]
    stores = [{"id": "grocer", "name": "Grocer", "location": "A1", "version": 1}]
    basket = {"customer_id": id_of("customer"), "payment_id": "hold", "currency": "USD"}
    ordering.event("baskets", "basket.checked-out", id="o", items=items, stores=stores, **basket)
    ordering.command("approve-order", order_id="o")
    picks = [TEA | {"line_id": "a", "picked": 1}, TEA | {"line_id": "b", "picked": 0}]
    ordering.event("depot", "shopping-list.completed", id="o", items=picks)

    ready = ordering.sent()[-1].data
    assert figures(ready) == [("a", 550, 300), ("b", 300, 0)]
    assert (ready["total"], ready["hold_amount"], ready["picked_total"]) == (850, 850, 300)
    assert revisions(ordering) == [2, 1, 1]


@pytest.mark.parametrize(("release", "revision"), [(False, 1), (True, 2)])
def test_only_an_order_that_uses_something_new_is_stored_as_new(mall, ordering, release, revision):
    id_ = mall.order(("tea", 2), release_on_rejection=release).json()["id"]
    ordering.command("reject-order", order_id=id_, reason="out_of_stock")

    assert revisions(ordering) == [revision, 1]
    assert [event.data["release_on_rejection"] for event in ordering.sent()] == [release] * 2


@pytest.mark.parametrize("later", ["revision = 99", """data = data || '{"slot_id": "noon"}'"""])
def test_an_order_of_a_later_release_is_left_for_a_pod_of_that_release(mall, ordering, later):
    id_ = mall.order(("tea", 2)).json()["id"]
    ordering.sent()
    ordering.sql(f"UPDATE order_events SET {later}")
    command = "mallbots.ordering.commands", "mallbots.ordering.approve-order.v1", {"order_id": id_}
    ordering.receive(ordering.envelope(*command))
    for _ in range(ordering.service.state.wiring[Settings].max_attempts + 1):
        ordering.pass_time(hours=1)

    assert mall.customer.get(f"/orders/{id_}").status_code == 503
    assert ordering.sql("SELECT status FROM parked_messages") == [{"status": "parked"}]
    assert ordering.sent() == []


def test_a_new_kind_of_event_leaves_the_picking_deadline(monkeypatch):
    @dataclass
    class Noted:
        pass

    now = datetime.now(UTC)
    created = domain.Created("o", "CODE", "customer", None, (), (), "USD", now)
    approved = domain.evolve(domain.evolve(None, created), domain.Approved(now))
    assert domain.evolve(approved, domain.Cancelled("requested")).due_at is None

    monkeypatch.setattr(domain, "_apply", lambda order, _event: order)
    assert domain.evolve(approved, Noted()) == replace(approved, version=3, due_at=now)
