"""Renewing a token, with an issuer that takes each refresh token only once."""

import time

import pytest
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.testclient import TestClient

from mallbots_console.app import create_app
from mallbots_mall.api import search
from services.console.tests.answers import BASKET
from services.console.tests.pages import fields_of

STREAM = {"Accept": "text/event-stream"}


@pytest.fixture(autouse=True)
def _signed_in_with_a_token_that_is_running_out(neighbours, sign_in):
    neighbours.lifetime = 25
    sign_in()


@pytest.fixture
def expire(monkeypatch):
    now = time.time
    return lambda: monkeypatch.setattr(time, "time", lambda: now() + 26)


def from_the_same_browser(console):
    return {"Cookie": "; ".join(f"{name}={value}" for name, value in console.cookies.items())}


def test_a_token_that_is_running_out_is_renewed(console, neighbours):
    first, neighbours.lifetime = neighbours.latest, 3600
    console.get("/account")
    assert neighbours.latest != first
    assert neighbours.asked == [("GET", f"Bearer {neighbours.latest}")]


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ("GET /orders/1/live", 200),
        ("POST /basket/1/checkout", 200),
        ("GET /orders/1", 404),
        ("GET /orders", 500),
    ],
    ids=["a live update that fails", "3-D Secure", "a refusal", "a crash"],
)
@pytest.mark.parametrize("settings", [{"STRIPE_PUBLISHABLE_KEY": "pk_test_1"}])
def test_every_kind_of_answer_carries_the_renewed_tokens(
    console, neighbours, monkeypatch, request_, status
):
    absent = 404, {"code": "not_found", "detail": "There is none."}
    basket = BASKET | {"id": "1", "total": 1, "version": 1}
    challenged = {"id": "p", "status": "requires_action", "client_secret": "secret"}
    challenged |= {"amount": 1, "currency": "USD", "order_id": None}
    neighbours.answers = dict.fromkeys(["GET /orders/1/events", "GET /orders/1"], absent)
    neighbours.answers |= {"GET /baskets/1": (200, basket), "POST /payments": (201, challenged)}
    monkeypatch.setattr(search, "orders", lambda **_: 1 / 0)
    fields = fields_of(console.get("/account"))
    form = {"csrf": fields["csrf"], "total": "1", "version": "1", "card": "pm_card"}

    with TestClient(create_app(), "https://mall.example", raise_server_exceptions=False) as other:
        answer = other.request(*request_.split(), data=form, headers=from_the_same_browser(console))
    assert answer.status_code == status
    names = [cookie.split("=")[0] for cookie in answer.headers.get_list("set-cookie")]
    assert sorted(names) == ["__Host-mallbots-access", "__Host-mallbots-refresh"]


def test_requests_that_left_the_browser_together_share_one_renewal(console, neighbours, expire):
    cookies, neighbours.lifetime = from_the_same_browser(console), 3600
    expire()
    assert [console.get("/account", headers=cookies).status_code for _ in "12"] == [200, 200]


def test_a_replica_that_loses_the_race_to_renew_leaves_the_winners_tokens(
    console, neighbours, expire
):
    cookies, neighbours.lifetime = from_the_same_browser(console), 3600
    expire()
    console.get("/account")
    with TestClient(create_app(), "https://mall.example", follow_redirects=False) as other:
        lost = other.get("/account", headers=cookies)
    console.cookies.extract_cookies(lost)

    assert console.get("/account").status_code == 200


@pytest.mark.parametrize(
    "trouble",
    [
        JSONResponse({"error": "too_many_requests"}, 429),
        JSONResponse({"error": "temporarily_unavailable"}, 400),
        JSONResponse({}, 503),
        HTMLResponse("A firewall says no.", 403),
        HTMLResponse("Down for maintenance."),
    ],
    ids=lambda trouble: str(trouble.status_code),
)
def test_an_issuer_in_trouble_signs_nobody_out(console, neighbours, expire, trouble):
    neighbours.trouble = trouble
    assert console.get("/account").status_code == 200, "the token has some seconds left"

    expire()
    assert console.get("/account").status_code == 503
    shop = console.get("/")
    assert (shop.status_code, "Sign out" in shop.text) == (200, True)
    # After any other answer, the browser would never open the stream again.
    assert console.get("/orders/1/live", headers=STREAM).text.startswith("retry:")

    neighbours.trouble = None
    assert console.get("/account").status_code == 200


def test_a_refused_renewal_is_not_tried_again_and_ends_the_session(console, neighbours, expire):
    taken, neighbours.refresh_tokens = neighbours.refresh_tokens, set()
    expire()
    assert console.get("/account").headers["location"] == "/sign-in?next=%2Faccount"

    neighbours.refresh_tokens = taken
    assert console.get("/account").status_code == 303
    assert console.get("/orders/1/live", headers=STREAM).status_code == 204
