import time
from base64 import urlsafe_b64encode
from hashlib import sha256
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlsplit

import pytest
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from fastapi.testclient import TestClient

from mallbots_console.app import create_app
from tests.support.servers import Issuer, serving


class Neighbours:
    """An issuer that checks PKCE, and a customers service that notes who asks it what."""

    def __init__(self):
        self.signer, self.challenge, self.lifetime, self.asked = Issuer(), None, 3600, []
        self.app = FastAPI()
        self.app.get("/.well-known/openid-configuration")(self._discover)
        self.app.post("/token")(self._token)
        self.app.api_route("/api/v1/customers/me", methods=["GET", "DELETE"])(self._me)

    def _discover(self):
        return {"authorization_endpoint": f"{self.url}/in", "token_endpoint": f"{self.url}/token"}

    async def _token(self, request: Request):
        form = await request.form()
        proof = urlsafe_b64encode(sha256(form.get("code_verifier", "").encode()).digest())
        if proof.decode().rstrip("=") != self.challenge and form.get("refresh_token") != "good":
            return JSONResponse({"error": "invalid_grant"}, 400)
        self.latest = self.signer.token("someone", exp=time.time() + self.lifetime)
        return {"access_token": self.latest, "refresh_token": "good"}

    def _me(self, request: Request):
        self.asked.append((request.method, request.headers["Authorization"]))
        return {"name": "Someone", "email": "someone@example.com"}


@pytest.fixture
def neighbours():
    neighbours = Neighbours()
    with serving(neighbours.app) as neighbours.url:
        yield neighbours


@pytest.fixture
def console(neighbours, monkeypatch):
    monkeypatch.setenv("MALLBOTS_SERVICE_URLS", f'{{"customers": "{neighbours.url}"}}')
    monkeypatch.setenv("MALLBOTS_OIDC_ISSUER", neighbours.url)
    monkeypatch.setenv("MALLBOTS_SESSION_SECRET", "s" * 32)
    with TestClient(create_app(), "https://mall.example", follow_redirects=False) as console:
        yield console


@pytest.fixture
def sign_in(console, neighbours):
    def go(then="/account", **changes):
        location = console.get("/sign-in", params={"next": then}).headers["location"]
        asked = dict(parse_qsl(urlsplit(location).query))
        neighbours.challenge = asked["code_challenge"]
        return console.get(
            asked["redirect_uri"], params={"state": asked["state"], "code": "c"} | changes
        )

    return go


def fields_of(page):
    fields, parser = {}, HTMLParser()
    parser.handle_starttag = lambda tag, pairs: (
        tag == "input" and fields.update({dict(pairs)["name"]: dict(pairs).get("value")})
    )
    parser.feed(page.text)
    return fields


def test_a_visitor_signs_in_and_is_taken_back_with_a_token_that_no_script_can_read(
    console, neighbours, sign_in
):
    assert console.get("/account").headers["location"] == "/sign-in?next=%2Faccount"
    back = sign_in()
    assert back.headers["location"] == "/account"
    for cookie in back.headers.get_list("set-cookie"):
        assert cookie.startswith("__Host-")
        assert {"HttpOnly", "Secure", "SameSite=lax"} <= set(cookie.split("; "))

    page = console.get("/account")
    assert neighbours.asked == [("GET", f"Bearer {neighbours.latest}")]
    assert neighbours.latest not in page.text + str(back.headers)


def test_a_callback_that_this_browser_did_not_start_signs_nobody_in(console, sign_in):
    assert sign_in(state="another").status_code == 400
    assert console.get("/account").status_code == 303


@pytest.mark.parametrize("elsewhere", ["https://other.example", "//other.example", "/\\o", "/\t/o"])
def test_signing_in_never_ends_on_another_site(sign_in, elsewhere):
    assert sign_in(elsewhere).headers["location"] == "/"


def test_a_form_from_another_site_does_nothing(console, neighbours, sign_in):
    sign_in()
    fields = fields_of(console.get("/account"))
    for forged in ("", "guess", "é"):
        assert console.post("/account/erase", data=fields | {"csrf": forged}).status_code == 403
    assert [method for method, _ in neighbours.asked] == ["GET"]

    assert console.post("/account/erase", data=fields).status_code == 303
    assert [method for method, _ in neighbours.asked] == ["GET", "DELETE"]


def test_a_token_that_is_running_out_is_renewed(console, neighbours, sign_in):
    neighbours.lifetime = 5
    sign_in()
    first, neighbours.lifetime = neighbours.latest, 3600
    console.get("/account")
    assert neighbours.latest != first
    assert neighbours.asked == [("GET", f"Bearer {neighbours.latest}")]


def test_after_signing_out_the_issuer_is_told_to_ask_again(console, sign_in):
    sign_in()
    console.post("/sign-out", data=fields_of(console.get("/account")))
    assert console.get("/account").status_code == 303
    assert "prompt=login" in console.get("/sign-in").headers["location"]
