"""No webhook leads into the mall's own network. Nothing here leaves loopback."""

import socket

import httpx
import pytest

from mallbots_notifications.for_stores import posting
from services.notifications.tests.for_stores.conftest import ITEMS


def resolving_to(monkeypatch, *addresses):
    real = socket.getaddrinfo

    def resolve(host, *arguments, **options):
        if host != "erp.example":
            return real(host, *arguments, **options)
        return [(0, socket.SOCK_STREAM, 0, "", (address, 0)) for address in addresses]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)


@pytest.mark.parametrize(
    "address",
    ["127.0.0.1", "10.1.2.3", "100.64.0.1", "fd00::1", "::ffff:10.0.0.1", "64:ff9b::a00:1"],
)
def test_a_name_with_any_private_address_is_refused(monkeypatch, address):
    """Only the lookup runs, and that is a stub."""
    url = httpx.URL("https://erp.example/")
    resolving_to(monkeypatch, "8.8.8.8")
    assert posting.addresses_of(url, allow_private=False) == ["8.8.8.8"]

    resolving_to(monkeypatch, "8.8.8.8", address)
    with pytest.raises(posting.PrivateAddress):
        posting.addresses_of(url, allow_private=False)


def test_loopback_is_refused_when_registering_and_again_when_sending(
    news_with, receiver, monkeypatch
):
    news = news_with()
    admin, body = news.rig.as_("ops", "admin"), {"url": f"{receiver.url}/erp", "events": ["*"]}
    assert admin.post("/webhooks", json=body).status_code == 422

    resolving_to(monkeypatch)
    admin.post("/webhooks", json=body | {"url": body["url"].replace("127.0.0.1", "erp.example")})
    resolving_to(monkeypatch, "127.0.0.1")
    news.order("approved", items=ITEMS)
    news.deliver()

    assert "private" in admin.get("/webhooks").json()["items"][0]["last_error"]
    assert receiver.requests["erp"] == []


def test_it_connects_to_the_address_that_it_checked(news, admin, receiver, monkeypatch):
    resolving_to(monkeypatch, "127.0.0.1")
    url = receiver.url.replace("127.0.0.1", "erp.example")
    admin.post("/webhooks", json={"url": f"{url}/erp", "events": ["order.*"]})

    news.order("approved", items=ITEMS)
    news.deliver()

    assert [headers["host"] for headers, _ in receiver.requests["erp"]] == [url.split("/")[2]]
