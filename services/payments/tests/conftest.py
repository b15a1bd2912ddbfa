import httpx
import pytest

from mallbots_chassis.ids import id_of
from tests.support.rig import key


class Cards:
    """The card processor's side of the story."""

    def __init__(self, client):
        self._client = client

    def fail(self, operation, effect, times=1):
        fault = {"operation": operation, "effect": effect, "times": times}
        self._client.post("/sandbox/faults", json=fault).raise_for_status()

    def do(self, control, payment_id):
        [intent] = self._intents(payment_id)
        self._client.post(f"/sandbox/payment_intents/{intent['id']}/{control}").raise_for_status()

    def statuses(self, payment_id):
        return sorted(intent["status"] for intent in self._intents(payment_id))

    def charged(self):
        return [i["amount_received"] for i in self._all("payment_intents") if i["amount_received"]]

    def refunded(self):
        return [refund["amount"] for refund in self._all("refunds")]

    def _intents(self, payment_id):
        intents = self._all("payment_intents")
        return [intent for intent in intents if intent["metadata"]["payment_id"] == payment_id]

    def _all(self, kind):
        return self._client.get(f"/v1/{kind}", params={"limit": 100}).json()["data"]


class Customer:
    def __init__(self, rig, subject):
        self.id = id_of(subject)
        self.http = rig.as_(subject)
        self._rig = rig

    def ask_for_hold(self, amount=1000, card="pm_card_visa", headers=None):
        body = {"amount": amount, "payment_method": card}
        return self.http.post("/payments", json=body, headers=headers or key())

    def hold(self, *args, **kwargs):
        return self.ask_for_hold(*args, **kwargs).json()["id"]

    def status_of(self, payment_id):
        return self.http.get(f"/payments/{payment_id}").json()["status"]

    def confirm(self, payment_id, order_id="order", total=1000, currency="USD"):
        """The reason for the refusal, if there is one."""
        charge = {
            "order_id": order_id,
            "customer_id": self.id,
            "total": total,
            "currency": currency,
        }
        reply = self._rig.command("confirm-payment", payment_id=payment_id, **charge)
        return reply.data.get("reason")


@pytest.fixture
def cards(cards_settings):
    url, headers = (
        cards_settings["stripe_url"],
        {"Authorization": f"Bearer {cards_settings['stripe_key']}"},
    )
    with httpx.Client(base_url=url, headers=headers, trust_env=False) as client:
        yield Cards(client)


@pytest.fixture
def payments(start_service, cards_settings):
    return start_service("payments", **cards_settings)


@pytest.fixture
def customer(payments):
    return Customer(payments, "customer")


@pytest.fixture
def stranger(payments):
    return Customer(payments, "stranger")
