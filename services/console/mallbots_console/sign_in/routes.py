"""The routes that sign people in and out."""

import secrets

from fastapi import APIRouter, Response

from mallbots_chassis.refusal import Unavailable
from mallbots_console.sign_in.issuer import NotGranted
from mallbots_console.visit import SigningIn, Visit, local

router = APIRouter()

CALLBACK = "/sign-in/callback"
# Each tab that is signing in has a cookie of its own, named after its state.
_ATTEMPT = "attempt-"
_MAX_ATTEMPTS = 8
_ATTEMPT_SECONDS = 3600


@router.get("/sign-in")
async def sign_in(visit: SigningIn) -> Response:
    state, verifier = secrets.token_urlsafe(16), secrets.token_urlsafe(48)
    then = local(visit.request.query_params.get("next", "/"))[:500]
    # After signing out, as at a shared counter, a session that the issuer kept must not count.
    afresh = visit.cookies.get("left") is not None
    url = await visit.issuer.sign_in_url(visit.origin + CALLBACK, state, verifier, afresh)
    for abandoned in visit.cookies.names(_ATTEMPT)[: 1 - _MAX_ATTEMPTS]:
        visit.cookies.keep(abandoned, None, 0)
    visit.cookies.keep(_ATTEMPT + state, f"{verifier} {then}", _ATTEMPT_SECONDS)
    return visit.go(url)


@router.get(CALLBACK)
async def finish_signing_in(
    visit: SigningIn, state: str = "", code: str = "", error: str = "no code"
) -> Response:
    # Signing out comes back here too, so that an issuer has to allow only one address.
    if not state and not code:
        return visit.go("/", visit.cookies.get("notice") or "")
    if not (attempt := visit.cookies.take(_ATTEMPT + state)):
        if visit.user:  # They pressed Back.
            return visit.go("/")
        return _failed(visit, 400, "It took too long, or began in another browser.", "/")
    verifier, then = attempt.split(" ", 1)
    if not code:
        return _failed(visit, 400, f"The sign-in service said: {error[:100]}.", then)
    try:
        visit.session.start(await visit.issuer.redeem(code, visit.origin + CALLBACK, verifier))
    except NotGranted as refusal:
        return _failed(visit, 400, str(refusal), then)
    except Unavailable as outage:
        return _failed(visit, 503, str(outage), then)
    return visit.go(then)


@router.post("/sign-out")
async def sign_out(visit: SigningIn) -> Response:
    grant = visit.session.grant
    visit.session.end()
    visit.cookies.set(left="yes")
    url = await visit.issuer.sign_out(grant, visit.origin + CALLBACK) if grant else None
    return visit.go(url or "/", "You are signed out.")


def _failed(visit: Visit, status: int, cause: str, then: str) -> Response:
    """Not the usual error page, which asks again by itself: a code is good for only one try."""
    return visit.page("not_signed_in.html", status, cause=cause, then=then)
