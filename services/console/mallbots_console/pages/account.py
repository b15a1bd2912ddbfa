"""Signing in and out, and a customer's own details."""

import secrets

from fastapi import APIRouter, Response

from mallbots_console import answers
from mallbots_console.calls import Refused
from mallbots_console.cookies import origin_of
from mallbots_console.issuer import User
from mallbots_console.visit import Anyone, Customer, Visit, local

router = APIRouter()

CALLBACK = "/sign-in/callback"


@router.get("/sign-in")
async def sign_in(visit: Anyone) -> Response:
    state, verifier = secrets.token_urlsafe(16), secrets.token_urlsafe(48)
    then = local(visit.request.query_params.get("next", "/"))[:500]
    visit.cookies.set(attempt=f"{state} {verifier} {then}")
    # After signing out, as at a shared counter, the issuer's own session must not let them back in.
    afresh = visit.cookies.get("left") is not None
    return visit.go(await visit.issuer.sign_in_url(_callback(visit), state, verifier, afresh))


@router.get(CALLBACK)
async def finish_signing_in(visit: Anyone, state: str = "", code: str = "") -> Response:
    attempt = visit.cookies.take("attempt")
    expected, verifier, then = attempt.split(" ", 2) if attempt else (None, "", "")
    if state != expected or not code:
        raise Refused.saying(400, "Signing in did not finish. Start again.")
    tokens = await visit.issuer.redeem(
        grant_type="authorization_code",
        code=code,
        redirect_uri=_callback(visit),
        code_verifier=verifier,
    )
    if User.of(tokens["access"], visit.settings.oidc_roles_claim) is None:
        raise Refused.saying(400, "The sign-in service gave no access token that is a JWT.")
    visit.cookies.set(**tokens, csrf=secrets.token_urlsafe(24), left=None)
    return visit.go(then)


@router.post("/sign-out")
async def sign_out(visit: Anyone) -> Response:
    visit.cookies.set(access=None, refresh=None, csrf=None, basket=None, left="yes")
    return visit.go("/", "You are signed out.")


@router.get("/account")
async def show_account(visit: Customer) -> Response:
    return visit.page("account.html", me=await visit.api.me())


@router.post("/account")
async def save_account(visit: Customer) -> Response:
    await save_details(visit)
    return visit.go("/account", "Your details are saved.")


@router.post("/account/erase")
async def erase_account(visit: Customer) -> Response:
    await visit.api.erase_me()
    return visit.go("/account", "Your name, email and phone are erased.")


async def save_details(visit: Visit) -> None:
    details = answers.Customer(
        name=visit.text("name"), email=visit.text("email"), phone=visit.text("phone") or None
    )
    known = await visit.api.me()
    await (visit.api.change_me if known and known.name else visit.api.register)(details)


def _callback(visit: Visit) -> str:
    return origin_of(visit.request, visit.settings) + CALLBACK
