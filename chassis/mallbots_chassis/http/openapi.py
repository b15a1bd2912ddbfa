"""Completes the OpenAPI document: the errors that any route can give, and distinct titles."""

from inspect import getdoc
from typing import Any

from mallbots_chassis.http.etags import Stale
from mallbots_chassis.http.idempotency import InProgress, KeyRequired, KeyReused
from mallbots_chassis.http.limits.bodies import TooSlow
from mallbots_chassis.http.limits.json_body import TooLarge
from mallbots_chassis.http.problems import MEDIA_TYPE, Problem, add_problem
from mallbots_chassis.http.schema_titles import tell_apart
from mallbots_chassis.http.tokens import Unauthenticated
from mallbots_chassis.refusal import Forbidden, Invalid, NotFound, Refusal, Unavailable


def with_common_problems(document: dict[str, Any]) -> dict[str, Any]:
    schemas = document["components"]["schemas"]
    schemas["Problem"] = Problem.model_json_schema()
    # FastAPI's own account of a 422, which is not what these services send.
    for name in ("HTTPValidationError", "ValidationError"):
        schemas.pop(name, None)
    for path, operations in document["paths"].items():
        for operation in operations.values():
            _complete(path, operation)
    tell_apart(schemas)
    return document


def _complete(path: str, operation: dict[str, Any]) -> None:
    parameters = {parameter["name"]: parameter for parameter in operation.get("parameters", [])}
    refusals: list[type[Refusal]] = [Invalid]
    if "security" in operation:
        refusals += [Unauthenticated, Forbidden]
    if "{" in path:
        refusals += [NotFound]
    if "requestBody" in operation:
        refusals += [TooLarge, TooSlow]
        _without_null(operation["requestBody"])
    if "if-match" in parameters:
        refusals += [Stale]
    if "idempotency-key" in parameters:
        refusals += [KeyReused, InProgress]
    if operation.pop("x-idempotency-key", None):
        refusals += [KeyRequired]
        parameters["idempotency-key"]["required"] = True

    responses = {
        int(status): response
        for status, response in operation["responses"].items()
        if int(status) < 400 or MEDIA_TYPE in response["content"]
    }
    for refusal in refusals:
        add_problem(responses, refusal.status, refusal.code, getdoc(refusal) or "")
    add_problem(responses, 503, "unavailable", getdoc(Unavailable) or "")
    operation["responses"] = {str(status): responses[status] for status in sorted(responses)}


def _without_null(body: dict[str, Any]) -> None:
    """FastAPI calls an optional body nullable, and a generated client then cannot leave it out."""
    for media in body["content"].values():
        match media["schema"]:
            case {"anyOf": [schema, {"type": "null"}]}:
                media["schema"] = schema
