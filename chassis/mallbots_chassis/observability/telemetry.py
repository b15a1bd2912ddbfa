"""JSON logs, and the trace context that follows work through outboxes and timers."""

import logging
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from secrets import token_hex

import structlog
from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import Span, TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.sampling import DEFAULT_OFF
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
from starlette.types import ASGIApp, Receive, Scope, Send
from structlog.typing import EventDict, Processor

from mallbots_chassis.observability.logged_id import LoggedId

log = structlog.get_logger()

_PROPAGATOR = TraceContextTextMapPropagator()
_TRACER = trace.get_tracer("mallbots")
_ENDPOINTS = ("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
_IN_HAND: ContextVar["LogContext | None"] = ContextVar("in_hand", default=None)
_PASSED_ON: ContextVar[str | None] = ContextVar("passed_on", default=None)
_TRACEPARENT = re.compile(r"00-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}")
_spans_go_nowhere = False


def start_tracing(service: str) -> None:
    """Spans that go nowhere are not recorded, but still have ids for the logs."""
    global _spans_go_nowhere
    if _setting("OTEL_SDK_DISABLED") == "true":
        return
    name = os.environ.get("OTEL_SERVICE_NAME") or service
    exports = _exports()
    # The provider reads OTEL_TRACES_SAMPLER and OTEL_RESOURCE_ATTRIBUTES itself.
    sampler = None if exports or _setting("OTEL_TRACES_SAMPLER") else DEFAULT_OFF
    _spans_go_nowhere = sampler is not None
    provider = TracerProvider(sampler, Resource.create({"service.name": name}))
    if exports:
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter

        provider.add_span_processor(_WithoutQueries(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)


def spans_go_nowhere() -> bool:
    return _spans_go_nowhere


def with_trace_ids(app: ASGIApp) -> ASGIApp:
    """Where a request gets no span, it still has its caller's trace, or a new one, for the logs."""

    async def traced(scope: Scope, receive: Receive, send: Send) -> None:
        parent = dict(scope.get("headers", ())).get(b"traceparent", b"").decode("latin-1")
        if not _TRACEPARENT.fullmatch(parent):
            parent = f"00-{token_hex(16)}-{token_hex(8)}-00"
        with _passing_on(parent if scope["type"] == "http" else None):
            await app(scope, receive, send)

    return traced if _spans_go_nowhere else app


def flush_spans() -> None:
    """uvicorn ends by raising its signal again, so the SDK's own exit hook never runs."""
    if isinstance(provider := trace.get_tracer_provider(), TracerProvider):
        provider.force_flush(5000)


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip().lower()


def _exports() -> bool:
    usual = "otlp" if any(map(_setting, _ENDPOINTS)) else "none"
    exporter = _setting("OTEL_TRACES_EXPORTER") or usual
    if exporter == "none":
        return False
    protocol = _setting("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL") or _setting(
        "OTEL_EXPORTER_OTLP_PROTOCOL"
    )
    if exporter == "otlp" and protocol in ("", "http/protobuf"):
        return True
    log.warning("traces go only by otlp as http/protobuf", exporter=exporter, protocol=protocol)
    return False


class _WithoutQueries(BatchSpanProcessor):
    """A query string holds what a person typed."""

    def on_start(self, span: Span, parent_context: Context | None = None) -> None:
        if span.kind is trace.SpanKind.SERVER and "url.query" in (span.attributes or ()):
            span.set_attribute("url.query", "REDACTED")


def traceparent() -> str | None:
    if parent := _PASSED_ON.get():
        return parent
    carrier: dict[str, str] = {}
    _PROPAGATOR.inject(carrier)
    return carrier.get("traceparent")


def resume_trace(
    name: str, parent: str | None, attributes: Mapping[str, str]
) -> AbstractContextManager[None]:
    """A span that continues the trace which a message or a timer's row carries.

    A span costs as much as a small handler. If nobody would see it, `parent` is passed on as it is.
    """
    if _spans_go_nowhere and parent and _TRACEPARENT.fullmatch(parent):
        return _passing_on(parent)
    return _span(name, parent, attributes)


@contextmanager
def _passing_on(parent: str | None) -> Iterator[None]:
    token = _PASSED_ON.set(parent)
    try:
        yield
    finally:
        _PASSED_ON.reset(token)


@contextmanager
def _span(name: str, parent: str | None, attributes: Mapping[str, str]) -> Iterator[None]:
    with _TRACER.start_as_current_span(
        name,
        _context_of(parent),
        trace.SpanKind.CONSUMER,
        attributes,
        # An error's text may quote the data that caused it.
        record_exception=False,
        set_status_on_exception=False,
    ) as span:
        try:
            yield
        except Exception as error:
            span.set_attribute("error.type", type(error).__name__)
            span.set_status(trace.StatusCode.ERROR)
            raise


def _context_of(parent: str | None) -> Context:
    return _PROPAGATOR.extract({"traceparent": parent or ""})


class LogContext:
    """Lines logged in this block name the id in `thing`, and outside a span `parent`'s trace.

    Neither is looked for until a line is written, which for most messages is never.
    """

    __slots__ = ("_token", "logged_id", "parent", "thing")

    def __init__(self, logged_id: LoggedId, thing: object, parent: str | None = None) -> None:
        self.logged_id, self.thing, self.parent = logged_id, thing, parent

    def __enter__(self) -> None:
        self._token = _IN_HAND.set(self)

    def __exit__(self, *_error: object) -> None:
        _IN_HAND.reset(self._token)


def add_to_log_context(thing: object) -> None:
    """For a request that learns the id to log only from its answer."""
    if (context := _IN_HAND.get()) and context.logged_id.id_in(context.thing) is None:
        context.thing = thing


def add_ids(_logger: object, _method: str, line: EventDict) -> EventDict:
    context = _IN_HAND.get()
    if context and (id_ := context.logged_id.id_in(context.thing)):
        line.setdefault(context.logged_id.field, id_[:100])
    parent = traceparent() or (context.parent if context else None)
    if parent and _TRACEPARENT.fullmatch(parent):
        line["trace_id"] = parent.split("-")[1]
    return line


def start_logging(service: str, level: str) -> None:
    def add_service(_logger: object, _method: str, line: EventDict) -> EventDict:
        line["service"] = service
        return line

    render: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        add_service,
        add_ids,
        # Plain tracebacks: the structured kind shows local variables, and so secrets.
        structlog.processors.format_exc_info,
        structlog.processors.JSONRenderer(),
    ]
    structlog.configure(
        render,
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(),
        cache_logger_on_first_use=True,
    )
    libraries = logging.StreamHandler(sys.stdout)
    strip = structlog.stdlib.ProcessorFormatter.remove_processors_meta
    libraries.setFormatter(structlog.stdlib.ProcessorFormatter(processors=[strip, *render]))
    logging.basicConfig(handlers=[libraries], level=logging.WARNING, force=True)
