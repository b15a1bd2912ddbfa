"""An order at stores of its own, with what 0.2.0 added: marks, counts, returns and the books."""

from tests.support.mall import answer, unique
from tests.support.waiting import eventually
from tests.upgrade.api import PATIENCE, Request
from tests.upgrade.shopper import Shopper

COMMISSION = 1000


class MarketPurchase(Shopper):
    """A product is passed around as the stores service describes it, and a store by its id."""

    def open_store(self, commission_rate=COMMISSION, **settings):
        details = {"name": "Stall", "location": "Level 1", "commission_rate": commission_rate}
        store = self.api.post("/stores", details | settings, 201)["id"]
        self.api.until_figures(f"/ledger/stores/{store}", balance=0)
        self.stores.append(store)
        return store

    def add_product(self, price=450, stock=10, store=None, **terms):
        """With no `store`, it gets one of its own. A `stock` of None leaves it uncounted."""
        details = {"sku": unique("sku"), "name": "Goods", "price": price, "stock": stock} | terms
        product = self.api.post(f"/stores/{store or self.open_store()}/products", details, 201)
        if stock is not None:
            self.must_have_stock(product, on_hand=stock)
        self.products.append(product["id"])
        return product

    def count(self, product, basis, quantity, as_of=None):
        counts = [{"sku": product["sku"], "quantity": quantity}]
        body = {"store_id": product["store_id"], "basis": basis, "counts": counts}
        body |= {"as_of": as_of.isoformat()} if as_of else {}
        counted = self.post("staff", "/stock/counts", body)
        assert counted["updated"] == 1, counted
        return self

    def place(self, *lines, card="pm_card_visa", **fields):
        quote = self.api.post("/orders/quote", {"items": lines})
        self.payment = self.settle(self.request_to_hold(quote["hold_amount"], card), 201)["id"]
        body = {"payment_id": self.payment, "items": lines, **fields}
        order = self.post(self.subject, "/orders", body, 202)
        self.order = order["id"]
        self._line_ids = {item["product_id"]: item["line_id"] for item in order["items"]}
        return self

    def try_to_mark(self, product, picked, **fields):
        path = f"/shopping-lists/{self.order}/lines/{self._line_ids[product['id']]}"
        body = {"bot_id": "bot", "picked": picked, **fields}
        return self.api.send(Request("staff", "PUT", path, body))

    def mark(self, product, picked, **fields):
        answer(self.try_to_mark(product, picked, **fields))
        return self

    def try_to_bag(self):
        path, body = f"/shopping-lists/{self.order}/complete", {"bot_id": "bot", "shelf": "B7"}
        return self.api.send(Request("staff", "POST", path, body))

    def bag(self):
        answer(self.try_to_bag())
        return self.until_invoiced()

    def collect(self, due):
        assert self.pay().api.read(f"/invoices/{self.order}")["amount"] == due
        return self.until_ended("completed")

    def take_off(self, product, quantity):
        body = {"remove": [self._part(product, quantity)]}
        self.post("staff", f"/invoices/{self.order}/amend", body)
        return self

    def request_to_return(self, product, quantity=1, **fields):
        return self.request_to_refund(lines=[self._part(product, quantity)], **fields)

    def bring_back(self, product, quantity=1, **fields):
        """Returns the amount that the customer gets."""
        return self.settle(self.request_to_return(product, quantity, **fields), 201)["amount"]

    def pay_out(self, store):
        """Returns the payout's path."""
        payout = self.post("admin", "/ledger/payouts", {"store_id": store}, 202)
        return f"/ledger/payouts/{payout['id']}"

    def must_have_stock(self, product, **figures):
        self.api.until_figures(f"/stock/{product['id']}", **figures)
        return self

    def must_owe(self, *balances):
        """What the mall owes each store, in the order in which the stores were opened."""
        for store, balance in zip(self.stores, balances, strict=True):
            self.api.until_figures(f"/ledger/stores/{store}", balance=balance)
        return self

    def must_have_paid(self, cards, amount):
        """What the processor has kept of the customer's money, after the refunds."""
        refunds = [each for each in self.refunds_at(cards) if each["status"] == "succeeded"]
        assert cards.charged(self.payment) - sum(each["amount"] for each in refunds) == amount

    def must_mention_nowhere(self, text):
        order = self.order
        paths = [f"/orders/{order}", f"/orders/{order}/history"]
        paths += [f"/shopping-lists/{order}", f"/search/orders/{order}"]

        def is_gone():
            mentions = [path for path in paths if text in str(self.api.read(path))]
            assert not mentions, f"{text!r} is still in {mentions}"
            return True

        eventually(is_gone, PATIENCE)

    def _part(self, product, quantity):
        return {"line_id": self._line_ids[product["id"]], "quantity": quantity}


def line(product, quantity=1, **wishes):
    return {"product_id": product["id"], "quantity": quantity, **wishes}
