import json
import time
from base64 import urlsafe_b64encode
from hashlib import sha256
from secrets import token_hex
from urllib.parse import parse_qsl, urlsplit

import pytest
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from fastapi.testclient import TestClient

from mallbots_chassis.testing.servers import Issuer, serving
from mallbots_cli import topology
from mallbots_console.app import create_app
from services.console.tests.answers import ME, page


class Neighbours:
    """An issuer that checks PKCE and takes each code and refresh token once, a customers service
    that notes who asks it what, and for any other request the status and body in `answers`, or
    else an empty list. `calls` has each such request, and `sent` its JSON body."""

    def __init__(self):
        self.signer, self.lifetime, self.asked = Issuer(), 3600, []
        self.subject, self.roles, self.claims, self.answers = "someone", [], {}, {}
        self.calls, self.sent = [], []
        # `trouble` is what the token endpoint answers in place of tokens.
        self.challenges, self.refresh_tokens, self.revoked, self.trouble = set(), set(), [], None
        self.app = FastAPI()
        self.app.get("/.well-known/openid-configuration")(self._discover)
        self.app.post("/token")(self._token)
        self.app.post("/revoke")(self._revoke)
        self.app.api_route("/api/v1/customers/me", methods=["GET", "DELETE"])(self._me)
        methods = ["GET", "POST", "PUT", "PATCH"]
        self.app.api_route("/api/v1/{path:path}", methods=methods)(self._scripted)

    def _discover(self):
        paths = {"authorization": "in", "token": "token", "revocation": "revoke"}
        paths |= {"end_session": "out"}
        return {f"{name}_endpoint": f"{self.url}/{path}" for name, path in paths.items()}

    async def _token(self, request: Request):
        if self.trouble:
            return self.trouble
        form = await request.form()
        digest = urlsafe_b64encode(sha256(form.get("code_verifier", "").encode()).digest())
        proof, unused = digest.decode().rstrip("="), self.challenges
        if form["grant_type"] == "refresh_token":
            proof, unused = form["refresh_token"], self.refresh_tokens
        if proof not in unused:
            return JSONResponse({"error": "invalid_grant"}, 400)
        unused.remove(proof)
        self.refresh_tokens.add(refresh := token_hex())
        expires = time.time() + self.lifetime
        self.latest = self.signer.token(self.subject, self.roles, exp=expires, **self.claims)
        return {"access_token": self.latest, "refresh_token": refresh, "id_token": "who"}

    async def _revoke(self, request: Request):
        self.revoked.append((await request.form())["token"])
        return self.trouble

    def _me(self, request: Request):
        self.asked.append((request.method, request.headers["Authorization"]))
        return ME

    async def _scripted(self, request: Request, path: str, cursor: str = ""):
        asked = f"{request.method} /{path} {cursor}".strip()
        self.calls.append(asked)
        if request.headers.get("content-type") == "application/json":
            self.sent.append(await request.json())
        status, body = self.answers.get(asked, page())
        return JSONResponse(body, status)


@pytest.fixture
def neighbours():
    neighbours = Neighbours()
    with serving(neighbours.app) as neighbours.url:
        yield neighbours


@pytest.fixture
def settings():
    """A test parametrizes this to give the console more."""
    return {}


@pytest.fixture
def console(neighbours, settings, monkeypatch):
    urls = dict.fromkeys(topology.WITH_DATABASE, neighbours.url)
    usual = {"SERVICE_URLS": json.dumps(urls), "OIDC_ISSUER": neighbours.url}
    for name, value in (usual | {"SESSION_SECRET": "s" * 32} | settings).items():
        monkeypatch.setenv(f"MALLBOTS_{name}", value)
    with TestClient(create_app(), "https://mall.example", follow_redirects=False) as console:
        yield console


@pytest.fixture
def start_signing_in(console, neighbours):
    """Goes to the issuer, and returns the function that comes back from it."""

    def start(then="/account"):
        location = console.get("/sign-in", params={"next": then}).headers["location"]
        asked = dict(parse_qsl(urlsplit(location).query))
        neighbours.challenges.add(asked["code_challenge"])
        given = {"state": asked["state"], "code": "c"}
        return lambda **changes: console.get(asked["redirect_uri"], params=given | changes)

    return start


@pytest.fixture
def sign_in(start_signing_in):
    return lambda then="/account", **changes: start_signing_in(then)(**changes)
