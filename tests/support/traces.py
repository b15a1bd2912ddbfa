"""An OTLP receiver. It keeps only the traces that a test follows, since drills send thousands."""

import secrets
from dataclasses import dataclass

from fastapi import FastAPI, Request, Response
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

CALLER = "00f067aa0ba902b7"


@dataclass(frozen=True)
class Span:
    service: str
    name: str
    id: str
    parent: str
    attributes: dict


class Trace:
    def __init__(self):
        self.id = secrets.token_hex(16)
        self.traceparent = f"00-{self.id}-{CALLER}-01"
        self.spans = []

    def connected(self):
        """The spans from which parents lead all the way back to the caller."""
        found, spans, parents = [], list(self.spans), {CALLER}
        while children := [span for span in spans if span.parent in parents]:
            found += children
            parents = {span.id for span in children}
        return found


class Traces:
    def __init__(self):
        self.url = None
        self.app = FastAPI()
        self.app.post("/v1/traces")(self._receive)
        self._followed = {}

    def follow(self):
        trace = Trace()
        self._followed[bytes.fromhex(trace.id)] = trace
        return trace

    async def _receive(self, request: Request):
        body = await request.body()
        if any(id_ in body for id_ in list(self._followed)):
            for sent in ExportTraceServiceRequest.FromString(body).resource_spans:
                self._keep(_texts(sent.resource.attributes)["service.name"], sent.scope_spans)
        return Response(media_type="application/x-protobuf")

    def _keep(self, service, scopes):
        for span in (span for scope in scopes for span in scope.spans):
            if trace := self._followed.get(span.trace_id):
                ids = span.span_id.hex(), span.parent_span_id.hex()
                trace.spans.append(Span(service, span.name, *ids, _texts(span.attributes)))


def _texts(attributes):
    return {attribute.key: attribute.value.string_value for attribute in attributes}
