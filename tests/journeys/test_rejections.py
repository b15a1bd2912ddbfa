"""What an order that is rejected does to the stock, and to its card hold."""

import pytest

from tests.support.mall import answer, at_once


def test_orders_with_no_hold_behind_them_keep_no_stock_from_real_ones(mall):
    tea, hoarder, buyer = mall.product(300, on_hand=100), mall.customer(), mall.customer()
    holds = [buyer.hold(300) for _ in range(10)]

    def hoard_then_buy(hold):
        return hoarder.order({tea: 100}, "made-up"), buyer.order({tea: 1}, hold)

    made_up, real = zip(*at_once(hoard_then_buy, holds), strict=True)

    assert [mall.until_decided(order)["status"] for order in real] == ["approved"] * 10
    for order in made_up:
        assert mall.until_off(order, "rejected")["reason"] == "payment_refused"
        # So the outcome owes nothing to timing.
        history = mall.sagas(order)["CreateOrder"]["history"]
        assert "CreateShoppingList" not in {entry["command"] for entry in history}
    assert mall.stock(tea) == {"on_hand": 100, "reserved": 10}


@pytest.fixture(params=["out_of_stock", "customer_not_authorized"])
def rejected(request, mall):
    """Has an order rejected for each reason. Returns its customer, by then registered, and hold."""

    def place(**options):
        reason, customer = request.param, mall.visitor()
        if reason == "out_of_stock":
            customer.register()
        sold_out, hold = mall.product(300, on_hand=0), customer.hold(300)
        body = {"payment_id": hold, "items": [{"product_id": sold_out, "quantity": 1}]}
        order = answer(customer.post("/orders", body | options), 202)["id"]
        assert mall.until_order(order, "rejected")["reason"] == reason
        # With no further wait: the hold is dealt with before the order is rejected.
        payment = mall.payment(hold)
        return customer if reason == "out_of_stock" else customer.register(), payment

    return place


def test_the_hold_of_a_rejected_order_can_be_kept_to_pay_for_the_next(mall, cards, rejected):
    customer, payment = rejected(release_on_rejection=False)
    assert (payment["status"], payment["order_id"]) == ("authorized", None)

    order = customer.order({mall.product(300): 1}, payment["id"])
    mall.picker().pick(order)
    mall.counter.hand_over(order)
    assert cards.charged(payment["id"]) == 300


def test_the_hold_of_a_rejected_order_is_released(cards, rejected):
    _, payment = rejected()

    assert payment["status"] == "released"
    cards.until_voided(payment["id"])
