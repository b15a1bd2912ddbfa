"""Customers, pickers and the counter, who try again until they get an answer and remember it."""

import time
from collections import Counter
from dataclasses import dataclass, field
from functools import partial

import httpx

from tests.chaos.dashboard import PATIENCE, Charge
from tests.support.mall import unique

PRICE = 250
REFUND = 100
ENDINGS = {"collects": 12, "is refunded": 2, "returns one": 2}
ENDINGS |= {"cancels at once": 2, "cancels when approved": 2, "walks away": 2}
# What someone does in the card processor's dashboard. Before the order is picked:
EARLY_ACTS = ["captured in full", "captured in part", "cancelled", "captured and refunded in part"]
EARLY_ACTS += ["captured and refunded", "disputed early and won", "disputed early and lost"]
# After it is paid:
LATE_ACTS = ["refunded in part", "refunded in full", "disputed and won", "disputed and lost"]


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
    act: str | None = None
    charge: Charge | None = None
    has_acted: bool = False
    # The first hold, if it had to be replaced at the counter.
    spoilt_hold: str | None = None
    hold: str | None = None
    order: str | None = None
    outcome: str | None = None
    charged: int = 0
    refunded: int = 0
    lost: int = 0
    restocked: Counter = field(default_factory=Counter)
    faults: list = field(default_factory=list)

    @classmethod
    def planned(cls, chance, customers, products, meddling):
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
            act=chance.choice(EARLY_ACTS + LATE_ACTS) if chance.random() < meddling else None,
        )

    @property
    def picked(self):
        return {p: quantity - self.missing.get(p, 0) for p, quantity in self.quantities.items()}

    def place(self, _staff, cards):
        card = {"amount": self.hold_amount, "payment_method": self.card}
        held = self._persist(self.customer, "POST", "/payments", card, 201, 402)
        if held.status_code == 402:
            self.outcome = "declined"
            return
        self.hold = held.json()["id"]
        self.charge = Charge(cards, self.hold) if self.act else None
        self.order = self._check_out() if self.has_a_basket else self._order()
        if self.ending == "cancels at once":
            self._persist(self.customer, "POST", f"/orders/{self.order}/cancel", None, 200, 409)

    def pick(self, staff, _cards):
        order, shopping = f"/orders/{self.order}", f"/shopping-lists/{self.order}"
        decided = self._read_until(order, lambda found: found["status"] != "pending")
        if (status := decided["status"]) != "approved":
            self.outcome = status
            self._persist(self.customer, "POST", f"/payments/{self.hold}/release", None, 200)
            return
        if self.act in EARLY_ACTS:
            self._act_early()
        if self.ending == "cancels when approved":
            self._persist(self.customer, "POST", f"{order}/cancel", None, 200)
            self.outcome = "cancelled"
        else:
            bot = {"bot_id": "bot"}
            self._persist(staff, "POST", f"{shopping}/assign", bot, 200)
            self._persist(
                staff, "POST", f"{shopping}/complete", bot | {"missing": _lines(self.missing)}, 200
            )
            self.outcome = None if any(self.picked.values()) else "cancelled"

    def collect(self, staff, _cards):
        invoice = f"/invoices/{self.order}"
        if self.ending == "walks away":
            self._persist(self.customer, "POST", f"{invoice}/cancel", None, 200)
            self.outcome = "cancelled"
            return
        paid = self._pay(staff)
        self.outcome, self.charged = "completed", paid["amount"]
        if self.ending == "returns one" and self.act not in LATE_ACTS:
            line = paid["lines"][0]
            body = {"lines": [{"line_id": line["line_id"], "quantity": 1}], "restock": True}
            made = self._persist(
                staff, "POST", f"{invoice}/refunds", body | {"reason": "Spare"}, 201
            )
            self.refunded, self.restocked[line["product_id"]] = made.json()["amount"], 1
        if self.ending == "is refunded":
            self.refunded = self._refund(staff, 201).json()["amount"]
        if self.act in LATE_ACTS:
            self._act_late(staff)

    def pay_the_store(self, admin, store):
        """Another crowd may just have done so."""
        self._persist(admin, "POST", "/ledger/payouts", {"store_id": store}, 202, 409)

    def close_early_dispute(self):
        """When the order is over, so that the dispute was open while the mall dealt with it."""
        if self.has_acted and self.act.startswith("disputed early"):
            self.charge.close_dispute(won=self.act.endswith("won"))
            self.lost = self.hold_amount if self.act.endswith("lost") else 0

    def _act_early(self):
        """All but a plain capture in full leave less than the cheapest invoice."""
        if self.act == "cancelled":
            self.charge.cancel()
        else:
            self.charge.capture(REFUND if self.act == "captured in part" else self.hold_amount)
        if "refunded" in self.act:
            self.charge.refund(self.hold_amount - REFUND * self.act.endswith("in part"))
        if "disputed" in self.act:
            self.charge.open_dispute(self.hold_amount)
        self.has_acted = True

    def _act_late(self, staff):
        invoice, left = f"/invoices/{self.order}", self.charged - self.refunded
        if "refunded" in self.act:
            amount = REFUND if self.act.endswith("in part") else left
            self.charge.refund(amount)
            self.refunded += amount
        else:
            self.charge.open_dispute(left)
            self._read_until(invoice, lambda found: found["disputed"] == left)
            self._expect(self._refund(staff, 201, 402, 409), "disputed")
            self.charge.close_dispute(won=self.act.endswith("won"))
            self.lost = left if self.act.endswith("lost") else 0
        self.has_acted = True

    def _pay(self, staff):
        pay = partial(self._persist, staff, "POST", f"/invoices/{self.order}/pay")
        if self.act not in EARLY_ACTS or self.act == "captured in full":
            return pay(None, 200).json()
        codes = {"cancelled": ["hold_gone"], "captured and refunded": ["hold_gone", "not_charged"]}
        self._expect(pay(None, 200, 402), *codes.get(self.act, ["not_charged"]))
        card = {"amount": self.hold_amount, "payment_method": self.card}
        held = self._persist(self.customer, "POST", "/payments", card, 201)
        self.spoilt_hold, self.hold = self.hold, held.json()["id"]
        return pay({"payment_id": self.hold}, 200).json()

    def _refund(self, staff, *wanted):
        body = {"amount": REFUND, "reason": "Bruised"}
        return self._persist(staff, "POST", f"/invoices/{self.order}/refunds", body, *wanted)

    def _expect(self, answer, *codes):
        if answer.json().get("code") not in codes:
            self.faults.append(f"order {self.order} was {self.act}, yet was told {answer.text}")

    def _read_until(self, path, condition):
        return self._persist(self.customer, "GET", path, None, 200, until=condition).json()

    def _order(self):
        body = {"payment_id": self.hold, "items": _lines(self.quantities)}
        return self._persist(self.customer, "POST", "/orders", body, 202).json()["id"]

    def _check_out(self):
        ask = partial(self._persist, self.customer)
        basket = f"/baskets/{ask('POST', '/baskets', None, 201).json()['id']}"
        for product, quantity in self.quantities.items():
            ask("PUT", f"{basket}/items/{product}", {"quantity": quantity}, 200)
        return ask("POST", f"{basket}/checkout", {"payment_id": self.hold}, 202).json()["order_id"]

    def _persist(self, caller, method, path, body, *wanted, until=None):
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
                elif answer.status_code in wanted and (not until or until(answer.json())):
                    return answer
                # A starting ingress answers 404 too, but with no code, and that settles nothing.
                elif answer.status_code in (404, 409) and '"code"' in answer.text:
                    key = unique("key")
                elif "internal_error" in answer.text:
                    self.faults.append(f"{method} {path} answered {seen}")
            time.sleep(pause)
            pause = min(pause * 1.5, 2)
        raise TimeoutError(f"{method} {path} still answers {seen}")


def _lines(quantities):
    return [{"product_id": product, "quantity": units} for product, units in quantities.items()]
