"""One customer's order, a step at a time: three loaves that only they buy, and a shared coffee."""

from dataclasses import replace

from tests.support.mall import answer, unique
from tests.upgrade.api import Request
from tests.upgrade.shopper import Shopper

LOAF, COFFEE = 450, 1200
LOAVES, ON_HAND = 3, 10
TOTAL = LOAVES * LOAF + COFFEE


def stock_a_store(api, name, price, on_hand):
    """Returns the ids of a new store and of its one product."""
    store = api.post("/stores", {"name": f"{name} shop", "location": "Level 1"}, 201)["id"]
    details = {"sku": unique("sku"), "name": name, "price": price}
    product = api.post(f"/stores/{store}/products", details, 201)["id"]
    answer(api.send(Request("admin", "PUT", f"/stock/{product}", {"on_hand": on_hand})))
    return store, product


class Purchase(Shopper):
    def __init__(self, api, coffee):
        super().__init__(api)
        self.coffee = coffee
        store, self.loaf = stock_a_store(api, "Loaf", LOAF, ON_HAND)
        self.stores, self.products = [store], [self.loaf]

    def hold(self, card="pm_card_visa"):
        self.payment = self.settle(self.request_to_hold(TOTAL, card), 201)["id"]
        return self

    def place(self):
        items = [{"product_id": id_, "quantity": n} for id_, n in self._quantities().items()]
        body = {"payment_id": self.payment, "items": items, "expected_total": TOTAL}
        self.order = self.post(self.subject, "/orders", body, 202)["id"]
        return self

    def fill_basket(self):
        self.basket = self.post(self.subject, "/baskets", status=201)["id"]
        put = Request(self.subject, "PUT", f"/baskets/{self.basket}/items")
        for product, quantity in self._quantities().items():
            item = replace(put, path=f"{put.path}/{product}", body={"quantity": quantity})
            answer(self.api.send(item))
        return self

    def check_out(self):
        path, body = f"/baskets/{self.basket}/checkout", {"payment_id": self.payment}
        self.order = self.post(self.subject, path, body, 202)["order_id"]
        return self

    def pick(self, loaves_missing=0, coffee_missing=0):
        counts = {self.loaf: loaves_missing, self.coffee: coffee_missing}
        missing = [{"product_id": id_, "quantity": n} for id_, n in counts.items() if n]
        body = {"bot_id": "bot", "missing": missing}
        self.post("staff", f"/shopping-lists/{self.order}/complete", body)
        return self

    def until_ended(self, status, reason=None):
        super().until_ended(status, reason)
        assert self.api.read(f"/orders/{self.order}")["total"] == TOTAL
        return self

    def must_complete(self, cards, loaves_missing=0, refunded=0):
        self.until_ended("completed")
        due = TOTAL - loaves_missing * LOAF
        for path in (f"/orders/{self.order}", f"/search/orders/{self.order}"):
            found = self.api.read(path)
            picked = {item["product_id"]: item["picked"] for item in found["items"]}
            assert picked == {self.loaf: LOAVES - loaves_missing, self.coffee: 1}, found
            assert found["picked_total"] == due, found
        invoice = self.api.read(f"/invoices/{self.order}")
        assert (invoice["amount"], invoice["refunded"]) == (due, refunded), invoice
        assert (cards.charged(self.payment), cards.held(self.payment)) == (due, 0)
        assert sum(refund["amount"] for refund in self.refunds_at(cards)) == refunded
        self._must_have_left(ON_HAND - LOAVES)

    def must_be_off(self, cards, status, reason, on_hand=ON_HAND, hold="released"):
        self.until_ended(status, reason)
        self.api.until(f"/payments/{self.payment}", hold)
        if hold == "released":
            cards.until_voided(self.payment)
        assert cards.charged(self.payment) == 0
        self._must_have_left(on_hand)

    def _must_have_left(self, on_hand):
        stock = self.api.read(f"/stock/{self.loaf}")
        assert (stock["on_hand"], stock["reserved"]) == (on_hand, 0), stock

    def _quantities(self):
        return {self.loaf: LOAVES, self.coffee: 1}
