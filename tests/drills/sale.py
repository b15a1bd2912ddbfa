"""The business that a drill interrupts: one customer's orders for tea, and how they must end."""

PRICE, QUANTITY, ON_HAND = 300, 2, 100


class Sale:
    def __init__(self, mall, cards, orders=1):
        """Does all that comes before ordering, so that the fault meets only the orders."""
        self._mall, self._cards = mall, cards
        self.tea, self.customer = mall.product(PRICE, on_hand=ON_HAND), mall.customer()
        self.holds = [self.customer.hold(PRICE * QUANTITY) for _ in range(orders)]
        self.basket = {self.tea: QUANTITY}

    def place(self):
        """Returns the orders' ids."""
        return [self.customer.order(self.basket, hold) for hold in self.holds]

    def finish(self, orders):
        """Pick and hand over. No order may be lost or doubled, nor its goods or its charge."""
        mall, picker, sold = self._mall, self._mall.picker(), QUANTITY * len(orders)
        for order in orders:
            assert mall.until_decided(order)["status"] == "approved"
        assert mall.stock(self.tea) == {"on_hand": ON_HAND, "reserved": sold}
        for order in orders:
            picker.pick(order)
        for order in orders:
            assert mall.counter.hand_over(order)["amount"] == PRICE * QUANTITY
        for order in orders:
            mall.until(f"/search/orders/{order}", "completed")
        found = self.customer.read("/search/orders")["items"]
        assert sorted(order["id"] for order in found) == sorted(orders)
        assert mall.stock(self.tea) == {"on_hand": ON_HAND - sold, "reserved": 0}
        assert {self._cards.charged(hold) for hold in self.holds} == {PRICE * QUANTITY}
