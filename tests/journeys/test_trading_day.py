from collections import Counter

from tests.support.mall import answer, at_once
from tests.support.waiting import eventually


def test_of_twenty_who_race_for_three_places_three_get_one_and_the_rest_hold_no_stock(mall, slot):
    product, buyer = mall.product(100, on_hand=50), mall.customer()
    holds = [buyer.hold(100) for _ in range(20)]

    def order(hold):
        body = {
            "payment_id": hold,
            "slot_id": slot,
            "items": [{"product_id": product, "quantity": 1}],
        }
        return answer(buyer.post("/orders", body), 202)["id"]

    def remaining():
        return next(s for s in mall.anonymous.read("/pickup/slots")["items"] if s["id"] == slot)[
            "remaining"
        ]

    orders = [mall.until_decided(id_) for id_ in at_once(order, holds)]

    assert Counter(order["reason"] for order in orders) == {None: 3, "slot_full": 17}
    assert (mall.stock(product)["reserved"], remaining()) == (3, 0)
    for order in (order for order in orders if order["status"] == "approved"):
        buyer.cancel(order["id"])
    eventually(lambda: (mall.stock(product)["reserved"], remaining()) == (0, 3))
