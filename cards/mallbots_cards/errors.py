"""Errors in the shape that Stripe's SDKs turn into exceptions."""

from typing import Any


class ApiError(Exception):
    status = 400
    type = "invalid_request_error"

    def __init__(self, message: str, **fields: Any) -> None:
        super().__init__(message)
        self.body = {"error": {"type": self.type, "message": message, **fields}}


class InvalidRequest(ApiError):
    pass


class Unauthenticated(ApiError):
    status = 401


class CardDeclined(ApiError):
    status = 402
    type = "card_error"


class Forbidden(ApiError):
    status = 403


class NotFound(ApiError):
    status = 404


class KeyReused(ApiError):
    type = "idempotency_error"


class KeyInUse(ApiError):
    status = 409
    type = "idempotency_error"


class RateLimited(ApiError):
    status = 429


class ServerError(ApiError):
    status = 500
    type = "api_error"
