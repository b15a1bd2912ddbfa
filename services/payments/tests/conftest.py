import json

import httpx
import pytest
import stripe

from mallbots_chassis.ids import id_of
from tests.support.bookkeeping import WORKED
from tests.support.rig import key

WEBHOOK_SECRET = "whsec_payments"


def published(rig, type_):
    rows = rig.sql("SELECT payload FROM outbox WHERE type LIKE :t ORDER BY position", t=type_)
    return [json.loads(row["payload"]) for row in rows]


class Cards:
    """The card processor's side of the story."""

    def __init__(self, client):
        self._client = client

    def fail(self, operation, effect, times=1, **how):
        fault = {"operation": operation, "effect": effect, "times": times, **how}
        self._client.post("/sandbox/faults", json=fault).raise_for_status()

    def mend(self):
        self._client.delete("/sandbox/faults").raise_for_status()

    def struck(self):
        return sum(fault["struck"] for fault in self._client.get("/sandbox/faults").json())

    def settle_refund(self, succeeded, newest=0):
        """`newest` counts back from the latest refund."""
        path = f"/sandbox/refunds/{self._all('refunds')[newest]['id']}/settle"
        self._client.post(path, json={"succeeded": succeeded}).raise_for_status()

    def refund_by_hand(self, amount, **metadata):
        [intent] = self._all("payment_intents")
        form = {"payment_intent": intent["id"], "amount": amount}
        form |= {f"metadata[{name}]": value for name, value in metadata.items()}
        self._client.post("/v1/refunds", data=form).raise_for_status()

    def by_hand(self, action, payment_id, **form):
        """What a person does in the dashboard: capture, cancel, confirm, or "" to edit."""
        [intent] = self._intents(payment_id)
        path = f"/v1/payment_intents/{intent['id']}/{action}".rstrip("/")
        self._client.post(path, data=form).raise_for_status()

    def close_dispute(self, won):
        [dispute] = self._all("disputes")
        path = f"/sandbox/disputes/{dispute['id']}/close"
        self._client.post(path, json={"won": won}).raise_for_status()

    def do(self, control, payment_id, **body):
        [intent] = self._intents(payment_id)
        path = f"/sandbox/payment_intents/{intent['id']}/{control}"
        self._client.post(path, json=body).raise_for_status()
        return lambda undo: self._client.post(path.replace(control, undo)).raise_for_status()

    def kept(self):
        """By the processor's own books, whatever payments believes."""
        refunds = sum(r["amount"] for r in self._all("refunds") if r["status"] == "succeeded")
        return sum(self.charged()) - refunds

    def top_up(self, amount):
        body = {"amount": amount, "currency": "usd"}
        self._client.post("/sandbox/balance", json=body).raise_for_status()

    def empty(self):
        """As a mall that has not topped its balance up."""
        self.top_up(-self.balance()[0])

    def balance(self):
        found = self._client.get("/v1/balance").json()
        return found["available"][0]["amount"], found["pending"][0]["amount"]

    def control(self, path, **body):
        answer = self._client.post(f"/sandbox/{path}", json=body).raise_for_status()
        return answer.content and answer.json()

    def post(self, path, **form):
        return self._client.post(f"/v1/{path}", data=form).raise_for_status().json()

    def enter(self, **card):
        """A card as Stripe.js gives it, which serves once."""
        return self.control("payment_methods", **card)["id"]

    def move_dispute(self, *statuses):
        [dispute] = self._all("disputes")
        for status in statuses:
            self.control(f"disputes/{dispute['id']}/move", status=status)

    def transfers(self):
        return self._all("transfers")

    def events(self):
        return self._all("events")

    def statuses(self, payment_id):
        return sorted(intent["status"] for intent in self._intents(payment_id))

    def charged(self):
        return [i["amount_received"] for i in self._all("payment_intents") if i["amount_received"]]

    def refunded(self):
        return [refund["amount"] for refund in self._all("refunds")]

    def _intents(self, payment_id):
        intents = self._all("payment_intents")
        return [intent for intent in intents if intent["metadata"].get("payment_id") == payment_id]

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
    """Its sweeps are put off, so that no stray call uses up a fault. `sweep` runs one."""
    settings = {"stripe_webhook_secret": WEBHOOK_SECRET, "stripe_background_rate": 1000}
    rig = start_service("payments", stripe_sweep_interval=10**8, **settings, **cards_settings)
    for table in "sweeps", "balance_sweeps":
        rig.sql(f"UPDATE {table} SET due_at = NULL")
    return rig


@pytest.fixture
def sweep(payments):
    def sweep():
        payments.sql("UPDATE sweeps SET due_at = now()")
        for _ in range(2):
            payments.pass_time()

    return sweep


@pytest.fixture
def admin(payments):
    return payments.as_("admin", "admin")


@pytest.fixture
def ready(payments, customer):
    def ready(picked_total):
        order = {"id": "order", "customer_id": customer.id, "currency": "USD"}
        payments.event("ordering", "order.ready", picked_total=picked_total, **order)

    return ready


@pytest.fixture
def staff(payments):
    return payments.as_("staff", "staff")


@pytest.fixture
def hold(payments, customer, staff):
    """It has paid for the worked order of docs/books.md."""
    customer.confirm(hold := customer.hold(2400), total=2400)
    order = {"id": "order", "customer_id": customer.id, "currency": "USD", "items": WORKED}
    payments.event("ordering", "order.ready", picked_total=2309, **order)
    staff.post("/invoices/order/pay").raise_for_status()
    return hold


@pytest.fixture
def refund(staff, hold):
    def refund(**body):
        return staff.post(
            "/invoices/order/refunds", json=body | {"reason": "No"}, headers=key()
        ).json()

    return refund


@pytest.fixture
def webhook(payments):
    """webhook("refund.failed", {"refund_id": ...}) sends a signed event with that metadata."""

    def send(type_, metadata, secret=WEBHOOK_SECRET, signed_at=None, headers=None, whole=None):
        event = {"object": "event", "type": type_, "data": {"object": {"metadata": metadata}}}
        event |= whole or {}
        body = json.dumps(event, indent=2)
        signature = stripe.WebhookSignature.generate_signature_header(body, secret, signed_at)
        headers = {"Stripe-Signature": signature} | (headers or {})
        return payments.as_(None).post("/payments/webhook", content=body, headers=headers)

    return send


@pytest.fixture
def customer(payments):
    return Customer(payments, "customer")


@pytest.fixture
def stranger(payments):
    return Customer(payments, "stranger")
