"""One customer with one order, and the steps that are the same whatever they buy."""

from tests.support.mall import answer, unique
from tests.support.waiting import eventually
from tests.upgrade.api import PATIENCE, Request


class Shopper:
    def __init__(self, api):
        self.api = api
        self.subject = unique("customer")
        self.email = f"{self.subject}@example.com"
        self.payment = self.basket = self.order = self.dead_letter = None
        self.stores, self.products = [], []
        # Each POST that got a final answer, with that answer.
        self.answered = []
        # An answer may differ after the upgrade only where the difference mentions one of these.
        self.may_change = []
        details = {"name": "Zoë Ødegård", "email": self.email}
        self.customer = self.post(self.subject, "/customers", details, 201)["id"]

    def post(self, subject, path, body=None, status=200):
        request = Request(subject, "POST", path, body, unique("key"))
        response = self.api.send(request)
        self.answered.append((request, response))
        return answer(response, status)

    def settle(self, request, status):
        """Repeat a request that calls the card processor until its outcome is known."""

        def known():
            response = self.api.send(request)
            return response.status_code != 202 and response

        response = eventually(known, PATIENCE)
        self.answered.append((request, response))
        return answer(response, status)

    def erase(self):
        self.api.send(
            Request(self.subject, "DELETE", f"/customers/{self.customer}")
        ).raise_for_status()
        # The erasure has rewritten the answer that was kept for the registration.
        del self.answered[0]
        return self

    def request_to_hold(self, amount, card="pm_card_visa"):
        body = {"amount": amount, "payment_method": card}
        return Request(self.subject, "POST", "/payments", body, unique("key"))

    def request_to_pay(self):
        return Request("staff", "POST", f"/invoices/{self.order}/pay", {}, unique("key"))

    def request_to_refund(self, amount=None, **fields):
        body = {"reason": "Stale", **fields} | ({} if amount is None else {"amount": amount})
        return Request("staff", "POST", f"/invoices/{self.order}/refunds", body, unique("key"))

    def until_available(self):
        self.api.until(f"/shopping-lists/{self.order}", "available")
        return self.until_its_sagas_end()

    def assign(self):
        self.until_available()
        self.post("staff", f"/shopping-lists/{self.order}/assign", {"bot_id": "bot"})
        return self

    def until_invoiced(self):
        self.api.until(f"/invoices/{self.order}", "open")
        return self

    def pay(self):
        self.until_invoiced()
        assert self.settle(self.request_to_pay(), 200)["status"] == "paid"
        return self

    def refund(self, amount, **fields):
        assert self.settle(self.request_to_refund(amount, **fields), 201)["status"] == "succeeded"
        return self

    def cancel(self):
        self.post(self.subject, f"/orders/{self.order}/cancel")
        return self

    def cancel_invoice(self):
        self.until_invoiced()
        self.post(self.subject, f"/invoices/{self.order}/cancel")
        return self

    def sagas(self):
        found = self.api.read(f"/sagas?order_id={self.order}")["items"]
        return {saga["name"]: saga for saga in found}

    def until_its_sagas_end(self, *names):
        def ended():
            sagas = self.sagas()
            assert {"CreateOrder", *names} <= sagas.keys(), sagas
            assert all(saga["finished_at"] for saga in sagas.values()), sagas
            return self

        return eventually(ended, PATIENCE)

    def until_ended(self, status, reason=None):
        found = self.api.until(f"/orders/{self.order}", "completed", "rejected", "cancelled")
        assert (found["status"], found["reason"]) == (status, reason), found
        self.api.until(f"/search/orders/{self.order}", status)
        return self.until_its_sagas_end(*(["CancelOrder"] if status == "cancelled" else []))

    def refunds_at(self, cards):
        pages = [
            answer(cards.http.get("/v1/refunds", params={"payment_intent": intent["id"]}))
            for intent in cards.intents(self.payment)
        ]
        return [refund for page in pages for refund in page["data"]]
