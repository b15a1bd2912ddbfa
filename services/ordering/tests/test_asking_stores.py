"""Ordering and the real stores service, before the events of stores have arrived."""

from dataclasses import dataclass, field

import pytest
from fastapi import Response

from mallbots_chassis.testing.servers import serving


@dataclass
class Line:
    """The way to stores, which can be listened to and cut."""

    app: object
    url: str = ""
    cut: bool = False
    calls: list = field(default_factory=list)

    async def __call__(self, scope, receive, send):
        self.calls.append(scope["path"])
        await (Response(status_code=502) if self.cut else self.app)(scope, receive, send)


@pytest.fixture
def stores(start_service):
    return start_service("stores")


@pytest.fixture
def line(stores):
    line = Line(stores.service)
    with serving(line) as line.url:
        yield line


def test_all_unheard_of_products_are_asked_for_in_one_call(open_mall, stores, line):
    admin = stores.as_("admin", "admin")
    baker = admin.post("/stores", json={"name": "Baker", "location": "B1"}).json()["id"]
    bodies = [{"sku": name, "name": name, "price": 40} for name in ("bun", "roll")]
    bun, roll = (admin.post(f"/stores/{baker}/products", json=b).json()["id"] for b in bodies)
    mall = open_mall(stores_url=line.url)

    assert mall.order(("tea", 1), (bun, 1), (roll, 1)).json()["total"] == 380
    assert line.calls == ["/api/v1/products/lookup"]
    assert [store["name"] for store in mall.rig.sent()[0].data["stores"]] == ["Grocer", "Baker"]

    mall.hear_of_product(bun, store_id=baker, price=40)
    assert mall.order((bun, 2)).status_code == 202, "a product may arrive before its store"
    assert mall.order(("absent", 1)).json()["code"] == "unknown_product"


def test_five_failures_open_the_breaker_and_known_products_still_sell(open_mall, line):
    mall = open_mall(stores_url=line.url)
    line.cut = True

    assert [mall.order(("new", 1)).status_code for _ in range(6)] == [503] * 6
    assert mall.order(("tea", 1)).status_code == 202
    assert len(line.calls) == 5


def test_a_refused_connection_is_an_outage_and_not_an_unknown_product(mall):
    answer = mall.order(("new", 1))
    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
    assert "Retry-After" in answer.headers
