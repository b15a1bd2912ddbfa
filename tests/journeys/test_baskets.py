"""From a basket to an order."""

from tests.support.mall import answer, at_once
from tests.support.streams import changes
from tests.support.waiting import eventually


def test_ten_checkouts_at_once_make_one_order_whose_stream_waits_for_it(stack, mall):
    customer, tea = mall.customer(), mall.product(300, on_hand=10)
    basket, hold = customer.basket({tea: 2}), customer.hold(600)

    [order] = set(at_once(lambda _: customer.check_out(basket, hold), range(10)))

    token = {"Authorization": f"Bearer {stack.token(customer.subject)}"}
    with mall.http.stream("GET", f"/api/v1/orders/{order}/events", headers=token) as stream:
        statuses = (change["status"] for change in changes(stream))
        assert [next(statuses), next(statuses)] == ["pending", "approved"]
    mall.until(f"/search/orders/{order}", "approved")
    assert [found["total"] for found in customer.read("/search/orders")["items"]] == [600]
    assert mall.stock(tea) == {"on_hand": 10, "reserved": 2}


def test_a_changed_price_is_shown_and_must_be_agreed_to(mall):
    customer, tea = mall.customer(), mall.product(300)
    basket, hold = customer.basket({tea: 2}), customer.hold(1000)
    answer(mall.admin.send("PATCH", f"/products/{tea}", {"price": 400}))
    eventually(lambda: customer.read(f"/baskets/{basket}")["total"] == 800)

    body = {"payment_id": hold, "expected_total": 600}
    refusal = answer(customer.post(f"/baskets/{basket}/checkout", body), 409)

    assert (refusal["code"], refusal["total"]) == ("price_changed", 800)
    assert mall.until_order(customer.check_out(basket, hold), "approved")["total"] == 800


def test_after_a_rejection_one_call_brings_the_lines_back(mall):
    customer, tea = mall.customer(), mall.product(300, on_hand=1)
    basket, hold = customer.basket({tea: 2}), customer.hold(600)
    order = customer.check_out(basket, hold)
    assert mall.until_off(order, "rejected")["reason"] == "out_of_stock"
    answer(mall.admin.send("PUT", f"/stock/{tea}", {"on_hand": 2}))

    again = answer(customer.post(f"/baskets/{basket}/reopen"), 201)

    assert [(item["product_id"], item["quantity"]) for item in again["items"]] == [(tea, 2)]
    second_try = customer.check_out(again["id"], customer.hold(600))
    assert mall.until_decided(second_try)["status"] == "approved"
