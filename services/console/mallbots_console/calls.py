"""How the console sends a call to a service, and what its failure becomes."""

import asyncio
from collections.abc import AsyncIterator, Mapping

import httpx
import structlog
from pydantic import ValidationError

from mallbots_chassis.observability import telemetry
from mallbots_chassis.refusal import Unavailable
from mallbots_mall.api.calls import Call, Fault, M, Page, Problem, T, UnreadableAnswer

log = structlog.get_logger()

_PAGE_SIZE = 24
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


class Caller:
    """One visitor's calls. Every POST carries `key`, so that a repeated form has one effect."""

    def __init__(
        self, client: httpx.AsyncClient, urls: Mapping[str, object], *, tells_causes: bool
    ) -> None:
        """With `tells_causes`, which is for operators, an outage is told in the service's words."""
        self._client, self._urls, self._tells_causes = client, urls, tells_causes
        self.token: str | None = None
        self.key: str | None = None
        # Whether a `read` has failed, even one that the page can do without.
        self.has_failed = False

    async def read(self, call: Call[T], timeout: float | None = None) -> T:
        try:
            return _answer(call, await self.send(call, timeout))
        except (Refused, Unavailable):
            self.has_failed = True
            raise

    async def find(self, call: Call[T]) -> T | None:
        """None for a 404 or a 204."""
        try:
            response = await self.send(call)
        except Refused as refusal:
            if refusal.status == 404:
                return None
            raise
        return None if response.status_code == 204 else _answer(call, response)

    async def read_page(self, call: Call[T], cursor: str = "", size: int = _PAGE_SIZE) -> T:
        return await self.read(call.page(cursor, size))

    async def read_all(self, call: Call[Page[M]]) -> list[M]:
        return [item async for page in self.pages(call) for item in page.items]

    async def pages(
        self, call: Call[Page[M]], timeout: float | None = None
    ) -> AsyncIterator[Page[M]]:
        yield (page := await self.read(call.page(), timeout))
        while page.next_cursor:
            yield (page := await self.read(call.page(page.next_cursor), timeout))

    async def stream(self, call: Call[None]) -> httpx.Response:
        """The caller reads the body as it comes, and closes the response."""
        return await self._attempt(call, _STREAM_TIMEOUT, stream=True)

    async def send(self, call: Call[T], timeout: float | None = None) -> httpx.Response:
        usual = _READ_TIMEOUT if call.method == "GET" else _WRITE_TIMEOUT
        for pause in _WAIT_FOR_THE_FIRST_CLICK:
            try:
                return await self._attempt(call, timeout or call.timeout or usual)
            except Refused as refusal:
                if refusal.problem.code != "request_in_progress":
                    raise
            await asyncio.sleep(pause)
        raise Unavailable("This is still being worked on.")

    async def _attempt(self, call: Call[T], timeout: float, stream: bool = False) -> httpx.Response:
        if call.service not in self._urls:
            raise Refused.saying(404, f"This mall runs without the {call.service} service.")
        usual = {
            "Authorization": self.token and f"Bearer {self.token}",
            "Idempotency-Key": (call.key or self.key) if call.method == "POST" else None,
            "traceparent": telemetry.traceparent(),
        }
        request = self._client.build_request(
            call.method,
            str(self._urls[call.service]).rstrip("/") + call.path,
            params=call.query,
            headers={name: value for name, value in usual.items() if value} | call.headers,
            json=call.json,
            content=call.content,
            timeout=httpx.Timeout(timeout, connect=2),
        )
        try:
            response = await self._client.send(request, stream=stream)
            if response.is_success:
                return response
            problem = Problem.model_validate_json(await response.aread())
        except (httpx.RequestError, ValidationError):
            raise Unavailable(f"The {call.service} service is not answering.") from None
        if response.is_server_error:
            general = f"The {call.service} service cannot do this just now."
            raise Unavailable(problem.detail if self._tells_causes else general)
        raise Refused(response.status_code, problem)


def _answer(call: Call[T], response: httpx.Response) -> T:
    try:
        return call.read(response.content)
    except UnreadableAnswer as error:
        log.warning("unreadable answer", of=call.service, error=str(error))
        raise Unavailable(f"The {call.service} service's answer cannot be read.") from None
