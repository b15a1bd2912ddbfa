import psycopg
import pytest
from psycopg.types.json import Jsonb

from tests.support.browser import DESKTOP, SMALLEST_PHONE
from tests.support.mall import answer
from tests.support.receiver import receiving


def pytest_itemcollected(item):
    """To stop or restart a component takes longer than most tests do."""
    if {"stopped", "shorten"} & set(item.fixturenames):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(
    params=[SMALLEST_PHONE, pytest.param(DESKTOP, marks=pytest.mark.slow)], ids=["phone", "desktop"]
)
def window(request):
    return {"viewport": request.param}


@pytest.fixture
def customer(person, api_as):
    """Signed in, and registered."""
    details = {"name": "A Customer", "email": "customer@example.com"}
    api_as("customer").post("/customers", json=details).raise_for_status()
    return person("customer")


@pytest.fixture
def newcomer(person, api_as):
    """Signed in, with no details."""
    api_as("customer2").delete("/customers/me")
    return person("customer2")


@pytest.fixture
def new_holds(cards):
    """The status of each hold that the card processor has been asked for in this test."""

    def latest():
        intents = answer(cards.http.get("/v1/payment_intents", params={"limit": 20}))["data"]
        return {intent["id"]: intent["status"] for intent in intents}

    earlier = latest()
    return lambda: [status for id_, status in latest().items() if id_ not in earlier]


@pytest.fixture
def receiver(shorten):
    shorten("notifications", webhook_allow_private=True)
    with receiving() as receiver:
        yield receiver


@pytest.fixture
def webhook(mall, receiver):
    body = {"url": f"{receiver.url}/mall", "events": ["order.*"]}
    id_ = answer(mall.admin.post("/webhooks", body), 201)["id"]
    yield id_
    mall.admin.send("DELETE", f"/webhooks/{id_}").raise_for_status()


@pytest.fixture
def commission_invoice(stack, store):
    """Of January 2026. No test can wait for a month to end."""
    issuer = {"legal_name": "Hall Ltd", "address": "1 Market Street", "tax_number": "GB9"}
    seller = {"name": "Grocer", "legal_name": "<b>Grocer</b> Ltd", "address": "Stall 4"}
    with psycopg.connect(stack.databases["ledger"], autocommit=True) as ledger:
        ledger.execute(
            "INSERT INTO commission_invoices (id, kind, number, store_id, month, issuer, store,"
            " gross, tax, commission_to_date, currency, issued_at, version)"
            " SELECT gen_random_uuid(), 'invoice', count(*) + 1, %s, '2026-01-01', %s, %s,"
            " 12100, 2017, 0, 'USD', '2026-02-01 01:00Z', 1 FROM commission_invoices",
            (store, Jsonb(issuer | {"tax_rate": 2000}), Jsonb(seller | {"tax_number": "GB1"})),
        )
