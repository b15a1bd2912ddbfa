"""Requests that compete for the same stock, key or hold."""

import time
from collections import Counter
from datetime import UTC, datetime

import pytest

from tests.support.mall import answer, at_once, unique


def outcomes(mall, orders):
    decided = [mall.until_decided(order) for order in orders]
    return [order["reason"] or order["status"] for order in decided]


def test_fifty_buyers_racing_for_five_units_get_five_approvals(mall):
    tea, mug = mall.product(300, on_hand=5), mall.product(1000, on_hand=5)
    buyers = [mall.customer() for _ in range(50)]
    holds = [buyer.hold(1300) for buyer in buyers]
    # Opposite orders, which would deadlock if stock were locked line by line.
    baskets = [{tea: 1, mug: 1}, {mug: 1, tea: 1}]

    orders = at_once(lambda n: buyers[n].order(baskets[n % 2], holds[n]), range(50))

    assert Counter(outcomes(mall, orders)) == {"approved": 5, "out_of_stock": 45}
    assert mall.stock(tea) == mall.stock(mug) == {"on_hand": 5, "reserved": 5}
    statuses = Counter(mall.payment(hold)["status"] for hold in holds)
    assert statuses == {"confirmed": 5, "released": 45}


def test_ten_simultaneous_requests_with_one_key_give_one_order(mall):
    tea, customer = mall.product(300, on_hand=20), mall.customer()
    hold, key = customer.hold(300), unique("key")

    responses = at_once(lambda _: customer.try_order({tea: 1}, hold, key), range(10))

    # A repeat that overlaps the first may be told to come back.
    accepted = [response for response in responses if response.status_code != 409]
    [order] = {answer(response, 202)["id"] for response in accepted}
    assert sum("Idempotent-Replayed" not in response.headers for response in accepted) == 1
    mall.until(f"/search/orders/{order}", "approved")
    assert [found["id"] for found in customer.read("/search/orders")["items"]] == [order]
    assert mall.stock(tea) == {"on_hand": 20, "reserved": 1}


def test_one_hold_backs_only_one_of_the_orders_that_race_for_it(mall):
    tea, customer = mall.product(300, on_hand=20), mall.customer()
    hold = customer.hold(3000)

    orders = at_once(lambda _: customer.order({tea: 1}, hold), range(6))

    results = outcomes(mall, orders)
    assert Counter(results) == {"approved": 1, "payment_refused": 5}
    payment, winner = mall.payment(hold), orders[results.index("approved")]
    assert (payment["status"], payment["order_id"]) == ("confirmed", winner)
    assert mall.stock(tea) == {"on_hand": 20, "reserved": 1}


def test_a_hold_backs_no_order_of_another_customer(mall):
    tea, owner, other = mall.product(300), mall.customer(), mall.customer()
    hold = owner.hold(300)

    assert outcomes(mall, [other.order({tea: 1}, hold)]) == ["payment_refused"]
    assert outcomes(mall, [owner.order({tea: 1}, hold)]) == ["approved"]


@pytest.mark.slow
def test_a_hold_that_expires_as_an_order_takes_it_goes_one_way_only(mall, cards, shorten):
    tea, customer = mall.product(300, on_hand=50), mall.customer()
    shorten("payments", unused_hold_ttl=10)

    def order_before_expiry(hold, seconds):
        left = datetime.fromisoformat(mall.payment(hold)["expires_at"]) - datetime.now(UTC)
        # This chooses the moment of the order. Any moment must give one of the two results.
        time.sleep(max(0, left.total_seconds() - seconds))
        return customer.order({tea: 1}, hold)

    # The first order comes at once and the last as its hold ends, so that both ways occur.
    first, began = customer.hold(300), time.monotonic()
    orders = {first: customer.order({tea: 1}, first)}
    mall.until_decided(orders[first])
    length = time.monotonic() - began
    leads = {customer.hold(300): length * number / 10 for number in range(20)}
    unused = customer.hold(300)
    raced = at_once(lambda hold: order_before_expiry(hold, leads[hold]), leads)
    orders |= zip(leads, raced, strict=True)

    results = dict(zip(orders, outcomes(mall, orders.values()), strict=True))
    assert set(results.values()) == {"approved", "payment_refused"}
    # Once the youngest hold has been released, expiry has had its chance with all the others.
    mall.until(f"/payments/{unused}", "released")
    taken = [hold for hold in orders if results[hold] == "approved"]
    for hold in orders.keys() - taken:
        cards.until_voided(hold)
        assert (mall.payment(hold)["status"], mall.payment(hold)["order_id"]) == ("released", None)
    for hold in taken:
        assert (mall.payment(hold)["status"], cards.held(hold)) == ("confirmed", 300)
    assert mall.stock(tea) == {"on_hand": 50, "reserved": len(taken)}
