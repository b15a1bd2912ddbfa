"""Orders that reach the counter, and orders that are rejected on the way."""

from tests.support.mall import answer
from tests.support.waiting import eventually


def test_a_short_pick_is_charged_for_what_was_found(mall, cards):
    tea = mall.product(300, on_hand=10, store=mall.open_store("Tea house"))
    mug = mall.product(1000, on_hand=4, store=mall.open_store("Pottery"))
    customer = mall.customer()
    hold = customer.hold(3000)

    order = customer.order({tea: 3, mug: 2}, hold)
    assert mall.until_order(order, "approved")["total"] == 2900
    assert mall.stock(tea) == {"on_hand": 10, "reserved": 3}
    assert mall.stock(mug) == {"on_hand": 4, "reserved": 2}

    mall.picker().pick(order, missing={mug: 1})
    assert mall.until(f"/invoices/{order}", "open")["amount"] == 1900
    assert mall.stock(tea) == {"on_hand": 7, "reserved": 0}
    assert mall.stock(mug) == {"on_hand": 2, "reserved": 0}
    assert (cards.held(hold), cards.charged(hold)) == (3000, 0)

    assert mall.counter.hand_over(order)["status"] == "paid"
    assert mall.until_order(order, "completed")["picked_total"] == 1900
    assert mall.payment(hold)["status"] == "captured"
    assert (cards.held(hold), cards.charged(hold)) == (0, 1900)

    def search_agrees():
        found = customer.read("/search/orders?status=completed")["items"]
        assert [(o["id"], o["customer_name"]) for o in found] == [(order, customer.subject)]
        lines = {i["store_name"]: (i["quantity"], i["picked"]) for i in found[0]["items"]}
        return lines == {"Tea house": (3, 3), "Pottery": (2, 1)}

    eventually(search_agrees)


def test_a_free_order_needs_no_hold(mall):
    sample = mall.product(0, on_hand=2)
    order = mall.customer().order({sample: 1}, hold=None)

    mall.picker().pick(order)
    invoice = mall.counter.hand_over(order)

    assert (invoice["status"], invoice["amount"], invoice["payment_id"]) == ("paid", 0, None)
    assert mall.until_order(order, "completed")["total"] == 0
    assert mall.stock(sample) == {"on_hand": 1, "reserved": 0}


def test_an_unregistered_customer_is_rejected_and_can_use_the_hold_after_registering(mall):
    tea, visitor = mall.product(300, on_hand=5), mall.visitor()
    hold = visitor.hold(300)

    rejected = mall.until_off(visitor.order({tea: 1}, hold), "rejected")

    assert rejected["reason"] == "customer_not_authorized"
    assert mall.stock(tea) == {"on_hand": 5, "reserved": 0}
    assert mall.until_decided(visitor.register().order({tea: 1}, hold))["status"] == "approved"


def test_a_disabled_customer_is_rejected(mall):
    tea, customer = mall.product(300, on_hand=5), mall.customer()
    hold = customer.hold(300)
    answer(mall.admin.post(f"/customers/{customer.id}/disable"))

    rejected = mall.until_off(customer.order({tea: 1}, hold), "rejected")

    assert rejected["reason"] == "customer_not_authorized"
    assert mall.stock(tea) == {"on_hand": 5, "reserved": 0}
    assert mall.payment(hold)["status"] == "authorized"


def test_one_line_out_of_stock_rejects_the_order_and_reserves_no_other(mall):
    tea, mug = mall.product(300, on_hand=5), mall.product(1000, on_hand=1)
    customer = mall.customer()
    hold = customer.hold(2300)

    rejected = mall.until_off(customer.order({tea: 1, mug: 2}, hold), "rejected")

    assert rejected["reason"] == "out_of_stock"
    assert mall.stock(tea) == {"on_hand": 5, "reserved": 0}
    assert mall.stock(mug) == {"on_hand": 1, "reserved": 0}
    assert mall.payment(hold)["status"] == "authorized"


def test_a_hold_that_is_too_small_rejects_the_order_and_frees_its_stock(mall):
    tea, customer = mall.product(300, on_hand=5), mall.customer()
    hold = customer.hold(599)

    order = customer.order({tea: 2}, hold)

    assert mall.until_off(order, "rejected")["reason"] == "payment_refused"
    assert mall.admin.read(f"/shopping-lists/{order}")["status"] == "cancelled"
    assert mall.stock(tea) == {"on_hand": 5, "reserved": 0}
    assert mall.payment(hold)["status"] == "authorized"
    assert mall.until(f"/search/orders/{order}", "rejected")["reason"] == "payment_refused"
