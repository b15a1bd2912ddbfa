"""/metrics, and the measuring of requests. No label holds anything that a caller chose."""

import asyncio
import time
from collections.abc import Sequence

from fastapi import FastAPI, Response
from fastapi.routing import iter_route_contexts
from prometheus_client import (
    CollectorRegistry,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
    generate_latest,
)
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mallbots_chassis.calls.breaker import BreakerStates

# Machines ask for these all day, so they are neither traced nor counted.
UNOBSERVED = frozenset({"/healthz", "/readyz", "/deliveryz", "/metrics"})

_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
_MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"


def measure(app: FastAPI) -> CollectorRegistry:
    """Add request metrics and /metrics to `app`. Returns its own registry, to add more to."""
    disable_created_metrics()  # type: ignore[no-untyped-call]
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(BreakerStates())
    seconds = Histogram(
        "mallbots_http_request_duration_seconds",
        "Until the answer starts, so a stream counts only its opening.",
        ["method", "route", "status"],
        buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
        registry=registry,
    )
    app.add_middleware(_Measured, seconds=seconds, routes=app.routes)

    async def metrics() -> Response:
        # Not on the routes' threads, which may all be waiting for the database.
        return Response(await asyncio.to_thread(generate_latest, registry), media_type=_MEDIA_TYPE)

    app.get("/metrics", include_in_schema=False)(metrics)
    return registry


class _Measured:
    def __init__(self, app: ASGIApp, seconds: Histogram, routes: Sequence[BaseRoute]) -> None:
        self._app = app
        self._seconds = seconds
        self._routes = routes
        self._templates: dict[int, str] = {}
        # labels() checks its arguments and takes a lock.
        self._series: dict[tuple[str, str, int], Histogram] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in UNOBSERVED:
            await self._app(scope, receive, send)
            return
        started, answered = time.perf_counter(), False

        async def note_and_send(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                self._note(scope, message["status"], started)
            await send(message)

        try:
            await self._app(scope, receive, note_and_send)
        except Exception:
            if not answered:
                self._note(scope, 500, started)
            raise

    def _note(self, scope: Scope, status: int, started: float) -> None:
        method = scope["method"] if scope["method"] in _METHODS else "other"
        labels = method, self._template(scope.get("route")), status
        if labels not in self._series:
            self._series[labels] = self._seconds.labels(*labels)
        self._series[labels].observe(time.perf_counter() - started)

    def _template(self, route: object) -> str:
        if id(route) not in self._templates:
            # The route of an included router does not know its prefix; its context does.
            contexts = iter_route_contexts(self._routes)
            context = next((c for c in contexts if c.original_route is route), route)
            self._templates[id(route)] = getattr(context, "path_format", None) or "other"
        return self._templates[id(route)]
