"""Customers, pickers and the counter, who try again until they get an answer and remember it."""

import time
from dataclasses import dataclass, field
from functools import partial

import httpx

from tests.support.mall import unique

PATIENCE = 300
PRICE = 250
REFUND = 100
ENDINGS = {"collects": 12, "is refunded": 2}
ENDINGS |= {"cancels at once": 2, "cancels when approved": 2, "walks away": 2}


@dataclass
class Visit:
    """One customer's order: what they mean to do, and then what they were told."""

    customer: object
    quantities: dict
    missing: dict
    hold_amount: int
    card: str
    ending: str
    has_a_basket: bool
    hold: str | None = None
    order: str | None = None
    outcome: str | None = None
    charged: int = 0
    refunded: int = 0
    faults: list = field(default_factory=list)

    @classmethod
    def planned(cls, chance, customers, products):
        quantities = {
            p: chance.randint(1, 3) for p in chance.sample(products, chance.randint(1, 3))
        }
        return cls(
            customer=chance.choice(customers),
            quantities=quantities,
            missing={product: 1 for product in quantities if chance.random() < 0.1},
            hold_amount=PRICE * sum(quantities.values()) - (chance.random() < 0.05),
            card="pm_card_visa" if chance.random() < 0.98 else "pm_card_visa_chargeDeclined",
            ending=chance.choices(list(ENDINGS), list(ENDINGS.values()))[0],
            has_a_basket=chance.random() < 0.3,
        )

    @property
    def picked(self):
        return {p: quantity - self.missing.get(p, 0) for p, quantity in self.quantities.items()}

    def place(self, _staff):
        card = {"amount": self.hold_amount, "payment_method": self.card}
        held = self._persist(self.customer, "POST", "/payments", card, 201, 402)
        if held.status_code == 402:
            self.outcome = "declined"
            return
        self.hold = held.json()["id"]
        self.order = self._check_out() if self.has_a_basket else self._order()
        if self.ending == "cancels at once":
            self._persist(self.customer, "POST", f"/orders/{self.order}/cancel", None, 200, 409)

    def pick(self, staff):
        order, shopping = f"/orders/{self.order}", f"/shopping-lists/{self.order}"
        decided = self._persist(self.customer, "GET", order, None, 200, unless='"pending"')
        if (status := decided.json()["status"]) != "approved":
            self.outcome = status
            self._persist(self.customer, "POST", f"/payments/{self.hold}/release", None, 200)
        elif self.ending == "cancels when approved":
            self._persist(self.customer, "POST", f"{order}/cancel", None, 200)
            self.outcome = "cancelled"
        else:
            bot = {"bot_id": "bot"}
            self._persist(staff, "POST", f"{shopping}/assign", bot, 200)
            self._persist(
                staff, "POST", f"{shopping}/complete", bot | {"missing": _lines(self.missing)}, 200
            )
            self.outcome = None if any(self.picked.values()) else "cancelled"

    def collect(self, staff):
        invoice = f"/invoices/{self.order}"
        if self.ending == "walks away":
            self._persist(self.customer, "POST", f"{invoice}/cancel", None, 200)
            self.outcome = "cancelled"
        else:
            paid = self._persist(staff, "POST", f"{invoice}/pay", None, 200).json()
            self.outcome, self.charged = "completed", paid["amount"]
        if self.ending == "is refunded":
            body = {"amount": REFUND, "reason": "Bruised"}
            self.refunded = self._persist(staff, "POST", f"{invoice}/refunds", body, 201).json()[
                "amount"
            ]

    def _order(self):
        body = {"payment_id": self.hold, "items": _lines(self.quantities)}
        return self._persist(self.customer, "POST", "/orders", body, 202).json()["id"]

    def _check_out(self):
        ask = partial(self._persist, self.customer)
        basket = f"/baskets/{ask('POST', '/baskets', None, 201).json()['id']}"
        for product, quantity in self.quantities.items():
            ask("PUT", f"{basket}/items/{product}", {"quantity": quantity}, 200)
        return ask("POST", f"{basket}/checkout", {"payment_id": self.hold}, 202).json()["order_id"]

    def _persist(self, caller, method, path, body, *wanted, unless=None):
        """Repeat under one key while the outcome is unknown; ask anew after a "not yet"."""
        key, pause, deadline, seen = unique("key"), 0.2, time.monotonic() + PATIENCE, None
        while time.monotonic() < deadline:
            try:
                answer = caller.send(method, path, body, key)
            except httpx.TransportError as error:
                seen = repr(error)
            else:
                seen = f"{answer.status_code} {answer.text}"
                if "request_in_progress" in answer.text:
                    pass
                elif answer.status_code in wanted and not (unless and unless in answer.text):
                    return answer
                elif answer.status_code in (404, 409):
                    key = unique("key")
                elif "internal_error" in answer.text:
                    self.faults.append(f"{method} {path} answered {seen}")
            time.sleep(pause)
            pause = min(pause * 1.5, 2)
        raise TimeoutError(f"{method} {path} still answers {seen}")


def _lines(quantities):
    return [{"product_id": product, "quantity": units} for product, units in quantities.items()]
