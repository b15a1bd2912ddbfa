"""The answers that the ingress gives when no service does."""

from http import HTTPStatus

from fastapi import APIRouter
from fastapi.responses import JSONResponse

router = APIRouter(prefix="/errors")
METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]


@router.get("/unavailable/{service}")
async def unavailable(service: str) -> JSONResponse:
    # The service may have died after it committed, so only a repeat under the same key is safe.
    detail = f"The {service} service did not answer. Try again, with the same Idempotency-Key."
    response = _problem(HTTPStatus.SERVICE_UNAVAILABLE, "unavailable", detail)
    response.headers["Retry-After"] = "2"
    return response


@router.api_route("/unrouted", methods=METHODS)
async def unrouted() -> JSONResponse:
    return _problem(HTTPStatus.NOT_FOUND, "not_found", "There is no such route. See /docs.")


def _problem(status: HTTPStatus, code: str, detail: str) -> JSONResponse:
    body = {"title": status.phrase, "status": status.value, "code": code, "detail": detail}
    return JSONResponse(body, status, media_type="application/problem+json")
