"""The answers that the ingress gives when no service does."""

from fastapi import APIRouter, Response

from mallbots_chassis.http.problems import problem

router = APIRouter(prefix="/errors")
METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]


@router.get("/unavailable/{service}")
async def unavailable(service: str) -> Response:
    # The service may have died after it committed, so only a repeat under the same key is safe.
    detail = f"The {service} service did not answer. Try again, with the same Idempotency-Key."
    return problem(503, "unavailable", detail)


@router.api_route("/unrouted", methods=METHODS)
async def unrouted() -> Response:
    return problem(404, "not_found", "There is no such route. See /docs.")
