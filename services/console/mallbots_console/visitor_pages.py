"""The shop's pages as anyone who is not signed in sees them, kept for a few seconds."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from cachetools import TTLCache
from fastapi import Response

FRESH_SECONDS = 5
_MOST_BYTES = 8_000_000
# For a page that is being drawn for another visitor. After that, each draws their own.
_PATIENCE_SECONDS = 1


@dataclass(frozen=True)
class _Page:
    address: str
    body: bytes
    headers: dict[str, str]

    def size(self) -> int:
        return len(self.address) + len(self.body)


class VisitorPages:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._being_drawn: dict[str, asyncio.Event] = {}
        self.forget()

    def forget(self) -> None:
        """A page that is being drawn may be out of date too, so it goes to the old cache."""
        self._kept = TTLCache[str, _Page](_MOST_BYTES, FRESH_SECONDS, self._clock, _Page.size)

    async def get(
        self, address: str, draw: Callable[[], Awaitable[Response]], is_whole: Callable[[], bool]
    ) -> Response:
        """The page at `address`, or else the one from `draw`, which is kept if it `is_whole`."""
        if drawn := self._being_drawn.get(address):
            with suppress(TimeoutError):
                await asyncio.wait_for(drawn.wait(), _PATIENCE_SECONDS)
        kept = self._kept
        if page := kept.get(address):
            return Response(page.body, headers=page.headers)
        drawn = self._being_drawn[address] = asyncio.Event()
        try:
            response = await draw()
        finally:
            self._being_drawn.pop(address, None)
            drawn.set()
        page = _Page(address, bytes(response.body), dict(response.headers))
        if is_whole() and page.size() <= kept.maxsize:
            kept[address] = page
        return response
