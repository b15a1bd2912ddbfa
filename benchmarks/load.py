"""A load generator that shares the cores with what it measures, and so does as little as it can."""

import asyncio
import json
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

import uvloop

from mallbots_cli.failure import Failure

# As long as `mallbots` itself waits for an answer.
TIMEOUT = 30
JSON = "application/json"
_PATIENCE = 300


@dataclass
class Call:
    """A request, encoded beforehand, and what became of it. Every try carries the same key."""

    request: bytes
    wanted: HTTPStatus
    sent_at: float = 0
    body: bytes = b""
    told_to_wait: int = 0
    timeouts: int = 0
    other_failures: int = 0

    @property
    def answer(self) -> Any:
        return json.loads(self.body)

    @property
    def created_id(self) -> str:
        return str(self.answer["id"])


def post(path: str, token: str, body: dict[str, Any], wanted: HTTPStatus) -> Call:
    return _to_the_api("POST", path, token, JSON, json.dumps(body), wanted)


def post_csv(path: str, token: str, sheet: str) -> Call:
    return _to_the_api("POST", path, token, "text/csv; charset=utf-8", sheet, HTTPStatus.OK)


def put(path: str, token: str, body: dict[str, Any]) -> Call:
    return _to_the_api("PUT", path, token, JSON, json.dumps(body), HTTPStatus.OK)


def page(path: str) -> Call:
    return request(f"GET {path}", {"Accept": "text/html"}, "", HTTPStatus.OK)


def request(line: str, headers: Mapping[str, str], content: str, wanted: HTTPStatus) -> Call:
    """`line` is the method and the path."""
    headers = {"Host": "127.0.0.1", **headers, "Content-Length": str(len(content.encode()))}
    head = [f"{line} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    return Call("\r\n".join([*head, "", content]).encode(), wanted)


def _to_the_api(
    method: str, path: str, token: str, media_type: str, content: str, wanted: HTTPStatus
) -> Call:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": media_type}
    if method == "POST":
        headers["Idempotency-Key"] = str(uuid4())
    return request(f"{method} /api/v1{path}", headers, content, wanted)


def send(urls: Sequence[str], calls: Sequence[Call], connections: int) -> None:
    """Return once every call has the answer it wants. The connections are shared out evenly."""
    converse(urls, [[call] for call in calls], connections)


def converse(urls: Sequence[str], scripts: Sequence[Iterable[Call]], connections: int) -> None:
    """A script's calls go one by one, so a generator can read each answer before its next call."""

    async def work(url: str, waiting: Iterator[Iterable[Call]]) -> None:
        with closing(_Connection(url)) as connection:
            for script in waiting:
                for call in script:
                    await _insist(connection, call)

    async def work_together() -> None:
        waiting = iter(scripts)
        await asyncio.gather(*(work(urls[n % len(urls)], waiting) for n in range(connections)))

    uvloop.run(work_together())


class _Connection:
    def __init__(self, url: str) -> None:
        self._address = urlsplit(url)
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def exchange(self, request: bytes) -> tuple[int, dict[str, str], bytes]:
        if self._streams is None:
            address = self._address
            self._streams = await asyncio.open_connection(address.hostname, address.port)
        reader, writer = self._streams
        writer.write(request)
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().lower().strip().splitlines()
        headers = dict(line.split(": ", 1) for line in lines)
        if "content-length" not in headers:
            raise ConnectionError("only the ingress's own errors come without a length")
        return (
            int(first.split()[1]),
            headers,
            await reader.readexactly(int(headers["content-length"])),
        )

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None


async def _insist(connection: _Connection, call: Call) -> None:
    call.sent_at = time.time()
    while time.time() - call.sent_at < _PATIENCE:
        try:
            async with asyncio.timeout(TIMEOUT):
                status, headers, call.body = await connection.exchange(call.request)
        except TimeoutError:
            call.timeouts += 1
            connection.close()
            continue
        except (OSError, asyncio.IncompleteReadError):
            status, headers = HTTPStatus.BAD_GATEWAY, {}
            connection.close()
        if status == call.wanted:
            return
        if status == HTTPStatus.SERVICE_UNAVAILABLE and "retry-after" in headers:
            call.told_to_wait += 1
        elif status >= 500 or status == HTTPStatus.ACCEPTED or b"request_in_progress" in call.body:
            call.other_failures += 1
        else:
            asked = call.request.partition(b" HTTP/")[0].decode()
            raise Failure(f"{asked} was answered with {status}: {call.body.decode()[:500]}")
        await asyncio.sleep(float(headers.get("retry-after", 1)))
    raise Failure(f"a request was not accepted in {_PATIENCE} s")
