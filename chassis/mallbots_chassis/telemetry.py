"""JSON logs, and the trace context that follows work through outboxes and timers."""

import logging
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import structlog
from opentelemetry import trace
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
from structlog.typing import EventDict, Processor

_PROPAGATOR = TraceContextTextMapPropagator()
_TRACER = trace.get_tracer("mallbots")


def start_tracing(service: str) -> None:
    """Spans are always made, for the ids in the logs. OTEL_* settings say where they go."""
    name = os.environ.get("OTEL_SERVICE_NAME", service)
    provider = TracerProvider(resource=Resource.create({"service.name": name}))
    if {"OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"} & os.environ.keys():
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter

        provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)


def traceparent() -> str | None:
    carrier: dict[str, str] = {}
    _PROPAGATOR.inject(carrier)
    return carrier.get("traceparent")


@contextmanager
def resume_trace(name: str, parent: str | None, attributes: Mapping[str, str]) -> Iterator[None]:
    """A span that continues the trace which a message or a timer's row carries."""
    context = _PROPAGATOR.extract({"traceparent": parent or ""})
    with _TRACER.start_as_current_span(name, context, trace.SpanKind.CONSUMER, attributes):
        yield


def start_logging(service: str, level: str) -> None:
    def add_context(_logger: object, _method: str, line: EventDict) -> EventDict:
        line["service"] = service
        if (span := trace.get_current_span().get_span_context()).is_valid:
            line["trace_id"] = trace.format_trace_id(span.trace_id)
        return line

    render: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        add_context,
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
