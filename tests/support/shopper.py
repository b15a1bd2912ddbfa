"""A customer whose basket is filled through the API, for tests that begin at the basket."""

from tests.support.console import placed
from tests.support.mall import answer
from tests.support.waiting import eventually


class Shopper:
    """The account `customer`, as the API sees it."""

    def __init__(self, api, mall):
        self._api, self._mall = api, mall
        details = {"name": "A Customer", "email": "customer@example.com"}
        api.post("/customers", json=details).raise_for_status()

    def put(self, product, quantity):
        basket = self._api.post("/baskets/current").json()["id"]
        answer(self._api.put(f"/baskets/{basket}/items/{product}", json={"quantity": quantity}))

    def line(self, product):
        items = answer(self._api.get("/baskets/current"))["items"]
        return next((item for item in items if item["product_id"] == product), None)

    def reprice(self, product, price):
        """Returns once the basket has the new price."""
        answer(self._mall.admin.send("PATCH", f"/products/{product}", {"price": price}))
        eventually(lambda: self.line(product)["unit_price"] == price)

    def order_of(self, customer):
        """The order that their press of Place order has made."""
        return self._mall.until_order(placed(customer), "approved")
