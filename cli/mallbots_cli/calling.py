"""How one call to the API is made: repeated under one key while that may help, and then read."""

from collections.abc import Callable, Iterator
from http import HTTPStatus
from ipaddress import ip_address
from typing import Any, Self, TypeVar
from urllib.parse import quote
from uuid import uuid4

import httpx
from pydantic import BaseModel, ValidationError
from tenacity import (
    RetryCallState,
    RetryError,
    Retrying,
    retry_if_exception,
    retry_if_result,
    stop_after_delay,
    wait_exponential,
)

from mallbots_cli.answers import (
    Fault,
    Page,
    Problem,
)
from mallbots_cli.failure import Failure
from mallbots_cli.terminal import printable

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)

PATIENCE = 120.0
_PAGE_SIZE = 200
_BACKOFF = wait_exponential(multiplier=0.1, max=2)


class ApiError(Failure):
    """The API answered with an error."""

    def __init__(self, response: httpx.Response) -> None:
        self.status = response.status_code
        self.code: str | None = None
        self.errors: list[Fault] = []
        seconds = response.headers.get("Retry-After", "")
        self.retry_after = int(seconds) if seconds.isdecimal() and len(seconds) < 10 else None
        message = f"{response.request.method} {response.request.url.path} answered {self.status}"
        try:
            problem = Problem.model_validate_json(response.content)
        except ValidationError:  # A proxy's own errors are not problem+json.
            super().__init__(f"{message} {response.reason_phrase}")
        else:
            self.code, self.errors = problem.code, problem.errors
            super().__init__(printable(f"{message} {problem.code}: {problem.detail}"))


class Unavailable(Failure):
    """No answer, or one that says to try again. The request may or may not have taken effect."""


def wait_for(what: str, read: Callable[[], T | None], patience: float = PATIENCE) -> T:
    """Call `read`, less and less often, until it gives something."""
    polling = Retrying(
        retry=retry_if_result(lambda found: found is None),
        wait=_BACKOFF,
        stop=stop_after_delay(patience),
    )
    try:
        found = polling(read)
    except RetryError:
        raise Failure(f"gave up waiting for {what} after {patience:g} s") from None
    assert found is not None
    return found


class Caller:
    def __init__(self, url: str, token: str, patience: float = PATIENCE) -> None:
        self._patience = patience
        self._reached = False
        self._http = httpx.Client(
            base_url=f"{url.rstrip('/')}/api/v1",
            headers={"Authorization": f"Bearer {token}"},
            timeout=30,
            # A proxy named in the environment cannot reach this machine's loopback.
            trust_env=not _is_loopback(httpx.URL(url).host),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def _every(self, model: type[Page[M]], path: str, filters: dict[str, Any]) -> Iterator[M]:
        query = {name: value for name, value in filters.items() if value is not None}
        query["limit"] = _PAGE_SIZE
        while True:
            page = read_as(model, self._send("GET", f"{path}?{httpx.QueryParams(query)}"))
            yield from page.items
            if page.next_cursor is None:
                return
            query["cursor"] = page.next_cursor

    def _find(self, model: type[M], path: str) -> M | None:
        try:
            return read_as(model, self._send("GET", path))
        except ApiError as error:
            if error.status == HTTPStatus.NOT_FOUND and error.code:
                return None
            raise

    def _settle(self, path: str, body: dict[str, Any], key: str | None) -> httpx.Response:
        """Repeat a call to the card processor, under one key, until its outcome is known."""
        key = key or str(uuid4())

        def known() -> httpx.Response | None:
            response = self._send("POST", path, body, key)
            return None if response.status_code == HTTPStatus.ACCEPTED else response

        return wait_for(f"the outcome of POST {path}", known, self._patience)

    def _send(
        self, method: str, path: str, body: dict[str, Any] | None = None, key: str | None = None
    ) -> httpx.Response:
        # Built once, so that every attempt carries the same key.
        request = self._http.build_request(
            method,
            path,
            json=body and {name: value for name, value in body.items() if value is not None},
            headers={"Idempotency-Key": key or str(uuid4())} if method == "POST" else None,
        )
        return self._insist(request)

    def _insist(self, request: httpx.Request) -> httpx.Response:
        attempts = Retrying(
            retry=retry_if_exception(_will_pass),
            wait=_pause,
            stop=self._is_out_of_patience,
            reraise=True,
        )
        return attempts(self._attempt, request)

    def _is_out_of_patience(self, state: RetryCallState) -> bool:
        """Also when it would run out during a wait that the API has asked for."""
        return (state.seconds_since_start or 0) + _wait_asked_for(state) >= self._patience

    def _attempt(self, request: httpx.Request) -> httpx.Response:
        try:
            response = self._http.send(request)
        except httpx.TransportError as error:
            cause = f"no answer from {request.url.netloc.decode()}: {error}"
            if isinstance(error, httpx.ConnectError) and not self._reached:
                raise Failure(cause) from None  # More likely a wrong address than an outage.
            raise Unavailable(cause) from None
        self._reached = True
        if response.is_success:
            return response
        refusal = ApiError(response)
        if refusal.status in (502, 503, 504) or refusal.code == "request_in_progress":
            raise Unavailable(str(refusal))
        raise refusal


def _will_pass(error: BaseException) -> bool:
    is_limited = isinstance(error, ApiError) and error.status == HTTPStatus.TOO_MANY_REQUESTS
    return is_limited or isinstance(error, Unavailable)


def _wait_asked_for(state: RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    return (error.retry_after or 0) if isinstance(error, ApiError) else 0


def _pause(state: RetryCallState) -> float:
    return max(_BACKOFF(state), _wait_asked_for(state))


def read_as(model: type[M], response: httpx.Response) -> M:
    try:
        return model.model_validate_json(response.content)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = ": ".join([*map(str, fault["loc"]), fault["msg"]])
        raise Failure(f"cannot read the answer from {response.request.url.path}: {cause}") from None


def segment(typed_id: str) -> str:
    # A proxy tidies an empty or dotted segment away, and "replay one" would become "replay all".
    if not typed_id.strip("./") or not typed_id.isprintable():
        raise Failure(f"{typed_id!r} is not an id")
    return quote(typed_id, safe=":")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
