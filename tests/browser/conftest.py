import pytest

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
