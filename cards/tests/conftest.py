import socket
import threading
import time
from datetime import timedelta

import httpx
import pytest
import stripe
import uvicorn

from mallbots_cards.app import create_app

KEY = "sk_test_sandbox"


class Clock:
    def __init__(self):
        self.now = time.time()

    def advance(self, **duration):
        self.now += timedelta(**duration).total_seconds()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def listener():
    """A socket that listens before its server starts, so the first call just waits its turn."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.fixture
def url(listener, tmp_path, monkeypatch):
    monkeypatch.setenv("MALLBOTS_CARDS_LEDGER", str(tmp_path / "ledger.sqlite"))
    monkeypatch.setenv("MALLBOTS_STRIPE_KEY", KEY)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return f"http://127.0.0.1:{listener.getsockname()[1]}"


@pytest.fixture
def is_set_up():
    return True


@pytest.fixture
def server(listener, url, clock, is_set_up):
    app = create_app(lambda: clock.now, is_set_up=is_set_up)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    thread = threading.Thread(target=server.run, args=([listener],))
    thread.start()
    yield
    server.should_exit = server.force_exit = True
    thread.join()


@pytest.fixture
def connect(url):
    def connect(key=KEY, timeout=30):
        return stripe.StripeClient(
            key,
            base_addresses={"api": url},
            max_network_retries=0,
            http_client=stripe.RequestsClient(timeout=timeout),
        ).v1

    return connect


@pytest.fixture
def intents(server, connect):
    return connect().payment_intents


@pytest.fixture
def refunds(server, connect):
    return connect().refunds


@pytest.fixture
def controls(server, url):
    headers = {"Authorization": f"Bearer {KEY}"}
    with httpx.Client(base_url=f"{url}/sandbox", headers=headers, trust_env=False) as client:
        yield client


@pytest.fixture
def create(intents):
    def create(key=None, **changes):
        params = {
            "amount": 1000,
            "currency": "usd",
            "capture_method": "manual",
            "payment_method": "pm_card_visa",
            "allowed_payment_method_types": ["card"],
        }
        return intents.create(params | changes, {"idempotency_key": key} if key else None)

    return create


@pytest.fixture
def hold(intents, create):
    return intents.confirm(create().id).id
