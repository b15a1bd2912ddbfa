"""How one call to a service is made, and what its failure becomes."""

import asyncio
from collections.abc import Mapping
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from mallbots_chassis.observability import telemetry
from mallbots_chassis.refusal import Unavailable
from mallbots_console.answers import Fault, Problem

M = TypeVar("M", bound=BaseModel)

_WAIT_FOR_THE_FIRST_CLICK = [0.2, 0.5, 1, 2, 4]
# Seconds. The ingress waits 9 for a page. A service notices a frozen database within 6, a write
# may wait 8 for the card processor, and a stream is silent for 15 between its pings.
_READ_TIMEOUT, _WRITE_TIMEOUT, _STREAM_TIMEOUT = 7, 8.5, 30


class Refused(Exception):
    """The API said no, or the console says it in the same form."""

    def __init__(self, status: int, problem: Problem) -> None:
        super().__init__(problem.detail)
        self.status = status
        self.problem = problem

    @classmethod
    def saying(cls, status: int, detail: str, field: str | None = None) -> "Refused":
        errors = [Fault(message=detail, field=field)] if field else []
        return cls(status, Problem(code="console", detail=detail, errors=errors))


def new_client() -> httpx.AsyncClient:
    # Each open order page holds a connection, so their number must not be capped.
    limits = httpx.Limits(max_connections=None)
    return httpx.AsyncClient(limits=limits, trust_env=False)


class Calls:
    """One visitor's calls. Every POST carries `key`, so that a repeated form has one effect."""

    def __init__(
        self, client: httpx.AsyncClient, urls: Mapping[str, object], token: str | None
    ) -> None:
        self._client = client
        self._urls = urls
        self._token = token
        self.key: str | None = None
        # A service's own account of an outage is for an operator.
        self.tells_causes = False

    async def read(self, model: type[M], service: str, request: str, **options: Any) -> M:
        return model.model_validate_json((await self.send(service, request, **options)).content)

    async def find(self, model: type[M], service: str, request: str, **options: Any) -> M | None:
        try:
            return await self.read(model, service, request, **options)
        except Refused as refusal:
            if refusal.status == 404:
                return None
            raise

    async def send(self, service: str, request: str, **options: Any) -> httpx.Response:
        for pause in _WAIT_FOR_THE_FIRST_CLICK:
            try:
                return await self._once(service, request, **options)
            except Refused as refusal:
                if refusal.problem.code != "request_in_progress":
                    raise
            await asyncio.sleep(pause)
        raise Unavailable("This is still being worked on.")

    async def _once(
        self,
        service: str,
        request: str,
        *,
        query: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
        stream: bool = False,
        **options: Any,
    ) -> httpx.Response:
        if service not in self._urls:
            raise Refused.saying(404, f"This mall runs without the {service} service.")
        method, path = request.split()
        usual = {
            "Authorization": self._token and f"Bearer {self._token}",
            "Idempotency-Key": self.key if method == "POST" else None,
            "traceparent": telemetry.traceparent(),
        }
        seconds = (
            _STREAM_TIMEOUT if stream else _READ_TIMEOUT if method == "GET" else _WRITE_TIMEOUT
        )
        options.setdefault("timeout", httpx.Timeout(seconds, connect=2))
        built = self._client.build_request(
            method,
            f"{str(self._urls[service]).rstrip('/')}/api/v1{path}",
            params={
                name: value for name, value in (query or {}).items() if value not in (None, "")
            },
            headers={name: value for name, value in usual.items() if value} | dict(headers or {}),
            **options,
        )
        try:
            response = await self._client.send(built, stream=stream)
            if response.is_success:
                return response
            problem = Problem.model_validate_json(await response.aread())
        except (httpx.TransportError, ValidationError):
            raise Unavailable(f"The {service} service is not answering.") from None
        if response.is_server_error:
            general = f"The {service} service cannot do this just now."
            raise Unavailable(problem.detail if self.tells_causes else general)
        raise Refused(response.status_code, problem)
