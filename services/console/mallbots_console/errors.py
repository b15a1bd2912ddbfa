"""What a visitor sees when something fails, and what the ingress says when no service does."""

from urllib.parse import urlencode, urlsplit

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from mallbots_chassis.http.problems import problem
from mallbots_chassis.refusal import Unavailable
from mallbots_console.calls import Refused
from mallbots_console.outcome import Outcome
from mallbots_console.refusals import field_of, in_words
from mallbots_console.visit import Visit
from mallbots_mall.api.calls import BadId

router = APIRouter()


@router.get("/errors/unavailable/{service}")
async def unavailable(service: str, request: Request) -> Response:
    if service not in request.app.state.settings.service_urls:
        raise HTTPException(404)
    return _did_not_answer(service)


def _did_not_answer(service: str) -> Response:
    # The service may have died after it committed, so only a repeat under the same key is safe.
    detail = f"The {service} service did not answer. Try again, with the same Idempotency-Key."
    return problem(503, "unavailable", detail)


def show_errors(app: FastAPI) -> None:
    for kind in (Refused, Unavailable, BadId, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _show)


async def _show(request: Request, error: Exception) -> Response:
    if request.url.path.startswith("/api/"):
        # Traefik drops the routes of a service that has no ready pod, and they fall through to us.
        for service, prefixes in request.app.state.settings.service_routes.items():
            if any(f"{request.url.path}/".startswith(f"{prefix}/") for prefix in prefixes):
                return _did_not_answer(service)
        return problem(404, "not_found", "There is no such route. See /docs.")
    visit, (status, detail) = Visit.of(request), _status_and_detail(error)
    if "text/event-stream" in request.headers.get("accept", ""):
        # After an error an EventSource gives up for good, which only a 204 should make it do.
        retry = Response("retry: 3000\n\n", media_type="text/event-stream")
        answer = retry if status >= 500 else Response(status_code=204)
    # A service that refuses a token which the issuer has just given would send them round for ever.
    elif status == 401 and visit.user is None:
        # After a form they come back to its page, where the script puts back what was typed.
        url = urlsplit(str(request.url) if request.method == "GET" else _referer(visit))
        page = f"{url.path}?{url.query}"
        sign_in = f"/sign-in?{urlencode({'next': page.rstrip('?')})}"
        answer = Outcome(go=sign_in).sent(401) if visit.is_scripted else visit.go(sign_in)
    elif visit.is_scripted:
        field = field_of(error) if isinstance(error, Refused) else None
        answer = Outcome(warning=detail, field=field).sent(status)
    else:
        answer = visit.page("error.html", status, code=status, detail=detail)
    # The answer to a crash is sent from outside every middleware, WriteCookies included.
    return visit.cookies.write_to(answer)


def _referer(visit: Visit) -> str:
    referer = visit.request.headers.get("referer", "")
    return referer if referer.startswith(f"{visit.origin}/") else "/"


def _status_and_detail(error: Exception) -> tuple[int, str]:
    match error:
        case Refused():
            return error.status, in_words(error)
        case Unavailable():
            return 503, f"{error} Nothing is lost; try again in a moment."
        case BadId():
            return 422, "The form names nothing to act on."
        case HTTPException() if error.status_code == 400:
            return 400, "That form could not be read. Reload the page and try again."
        case RequestValidationError() | HTTPException():
            return 404, "There is no such page."
        case _:
            return 500, "Something went wrong on our side. Please try again."
