"""The bundled chart on a real cluster, used through its ingress."""

import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from mallbots_cli import topology
from tests.cluster.release import tell
from tests.support.mall import Mall, answer, unique
from tests.support.waiting import eventually

pytestmark = pytest.mark.timeout(1800)


@pytest.fixture(scope="module")
def mall(release):
    with closing(Mall(os.environ["INGRESS_URL"], release.token)) as mall:
        for service in topology.WITH_DATABASE:
            path = f"/ops/{service}/status"
            eventually(lambda path=path: mall.admin.read(path)["delivered_through"], 300)
        yield mall


def sign_in(browser, password):
    form = browser.get("/sign-in", params={"next": "/ops"})
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form.text))
    return browser.post(form.url, data=hidden | {"username": "admin", "password": password})


@pytest.fixture
def browser(mall):
    with httpx.Client(
        base_url=os.environ["INGRESS_URL"], follow_redirects=True, timeout=30, trust_env=False
    ) as browser:
        yield browser


class Shopper:
    """Keeps ordering one unit. A request that fails is noted, and repeated under its key."""

    MOST = 1000

    def __init__(self, customer, product):
        self._customer, self._product = customer, product
        self.stopping = threading.Event()
        self.orders, self.requests, self.failures = [], 0, []

    def shop(self):
        while len(self.orders) < self.MOST and not self.stopping.wait(0.5):
            hold = self._send(
                "POST", "/payments", {"amount": 100, "payment_method": "pm_card_visa"}, 201
            )
            items = [{"product_id": self._product, "quantity": 1}]
            order = self._send("POST", "/orders", {"payment_id": hold["id"], "items": items}, 202)
            self.orders.append(order["id"])
            for path in ("/customers/me", f"/products/{self._product}", "/search/orders?limit=1"):
                self._send("GET", path, None, 200)

    def until_more_orders(self):
        wanted = len(self.orders) + 5
        eventually(lambda: len(self.orders) >= wanted, 300)

    def _send(self, method, path, body, status):
        key = unique("key")

        def attempt():
            self.requests += 1
            try:
                return answer(self._customer.send(method, path, body, key), status)
            except (AssertionError, httpx.TransportError) as failure:
                self.failures.append(str(failure))
                raise AssertionError(failure) from failure

        return eventually(attempt, 300)


def test_the_console_signs_in_with_the_generated_password(release, browser):
    assert sign_in(browser, "wrong").url.path == "/authorize"
    page = sign_in(browser, release.secret("issuer", "password"))

    assert (page.status_code, page.url.path) == (200, "/ops")
    assert "Sign out" in page.text
    assert "Part of this page is missing" not in page.text
    assert browser.get("/static/console.css").status_code == 200
    for hidden in ("/.well-known/openid-configuration", "/metrics"):
        assert browser.get(hidden).status_code == 404
    tell("signed in to the console as admin")


def test_an_order_completes(mall):
    customer, product = mall.customer(), mall.product(price=450, on_hand=10)
    order = customer.order({product: 2}, customer.hold(900))
    mall.picker().pick(order)
    invoice = mall.counter.hand_over(order)
    mall.until(f"/search/orders/{order}", "completed")

    assert (invoice["status"], invoice["amount"]) == ("paid", 900)
    assert mall.stock(product) == {"on_hand": 8, "reserved": 0}
    assert "/api/v1/orders" in answer(mall.http.get("/openapi.json"))["paths"]
    tell(f"order completed, and {invoice['amount']} was charged")


def test_an_order_is_rejected_and_compensated(mall):
    customer, product = mall.customer(), mall.product(price=450, on_hand=10)
    order = customer.order({product: 2}, customer.hold(899))

    assert mall.until_off(order, "rejected")["reason"] == "payment_refused"
    saga = mall.sagas(order)["CreateOrder"]
    sent = [entry["command"] for entry in saga["history"] if entry["kind"] == "sent"]
    assert (saga["status"], sent[-2:]) == ("compensated", ["CancelShoppingList", "RejectOrder"])
    assert mall.stock(product) == {"on_hand": 10, "reserved": 0}
    tell(f"order rejected after {', '.join(sent)}")


def test_an_upgrade_and_deleted_pods_lose_no_order_and_double_none(release, mall, browser):
    password = release.secret("issuer", "password")
    sign_in(browser, password)
    customer, product = mall.customer(), mall.product(price=100, on_hand=Shopper.MOST)
    shopper, old_pods = Shopper(customer, product), release.pods(*topology.SERVICES)
    assert len(old_pods) == len(topology.SERVICES) + 2
    with ThreadPoolExecutor(1) as pool:
        shopping = pool.submit(shopper.shop)
        try:
            shopper.until_more_orders()
            release.helm_upgrade(
                "--reuse-values", "--set=serviceDefaults.podAnnotations.restart=yes"
            )
            eventually(lambda: not old_pods & release.pods(*topology.SERVICES), 300)
            shopper.until_more_orders()
            failed = f"{len(shopper.failures)} of {shopper.requests} requests failed"
            tell(f"upgrade replaced {len(old_pods)} pods: {failed}")
            assert shopper.failures == []
            assert "Sign out" in browser.get("/").text, "the upgrade ended a session"
            kept = release.secret("issuer", "password") == password
            assert kept, "the upgrade changed the password"

            for component in ("postgres-ordering", "kafka"):
                release.delete_pod(component)
                shopper.until_more_orders()
                tell(f"deleted the {component} pod: {len(shopper.failures)} requests failed so far")
            assert shopper.failures, "the shopper never met the missing database"
        finally:
            shopper.stopping.set()
        shopping.result()

    for order in shopper.orders:
        eventually(
            lambda order=order: customer.read(f"/search/orders/{order}")["status"] == "approved",
            300,
        )
    assert mall.stock(product)["reserved"] == len(set(shopper.orders)) == len(shopper.orders)
    tell(f"{len(shopper.orders)} orders were accepted; each is approved and reserved once")


def test_helm_test_and_the_audit_job_pass(release, mall):
    assert release.helm("test", "--logs").count("delivering") == len(topology.WITH_DATABASE)
    passed, report = release.audit()

    tell(f"audit:\n{report}")
    assert passed
