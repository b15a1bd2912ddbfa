"""Lets a storefront's pages, on the origins that the operator lists, call the API."""

from collections.abc import Sequence

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

_SENT = ("Authorization", "Idempotency-Key", "If-Match", "Last-Event-ID", "Cache-Control")
_TRACING = ("traceparent", "tracestate")
_READ = ("ETag", "Location", "Retry-After", "Idempotent-Replayed", "Content-Disposition")


def allowing(origins: Sequence[str], app: ASGIApp) -> ASGIApp:
    """The API takes a bearer token and no cookie, so no credentials are allowed."""
    if not origins:
        return app
    return CORSMiddleware(
        app,
        allow_origins=origins,
        allow_methods=("GET", "POST", "PUT", "PATCH", "DELETE"),
        allow_headers=(*_SENT, *_TRACING),
        expose_headers=_READ,
        max_age=7200,
    )
