"""Receiving request bodies, so that neither slow ones nor large ones hold up other callers."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from starlette.types import Message, Receive

from mallbots_chassis.http.limits.fair_shares import FairShares
from mallbots_chassis.refusal import Refusal

# Each of these that arrives earns a second more, so a large file may come over a slow line.
BYTES_A_SECOND = 32 * 1024
# The server buffers this much for any connection, so an ordinary body is never refused for memory.
FREE_BYTES = 64 * 1024
SHARED_BYTES = 128 * 1024 * 1024


class TooSlow(Refusal):
    """The body did not arrive in time. Nothing was done."""

    code = "request_timeout"
    status = 408


class Bodies:
    def __init__(self, timeout: timedelta) -> None:
        self._timeout = timeout.total_seconds()
        self.memory = FairShares(
            SHARED_BYTES, "The service has all the large requests it can hold."
        )

    @contextmanager
    def watching(self, receive: Receive, caller: str | None) -> Iterator[Receive]:
        """`receive` with a deadline. What arrives counts as the caller's until the block ends."""
        due = asyncio.get_running_loop().time() + self._timeout
        size, held, whole = 0, 0, False

        async def watched() -> Message:
            nonlocal size, held, whole
            if whole:
                return await receive()
            try:
                async with asyncio.timeout_at(due + size / BYTES_A_SECOND):
                    message = await receive()
            except TimeoutError:
                raise TooSlow("The request's body came too slowly.") from None
            if message["type"] == "http.disconnect":
                raise TooSlow("The connection closed before the request's body had come.")
            size += len(message.get("body", b""))
            whole = not message.get("more_body")
            if (more := size - FREE_BYTES - held) > 0:
                self.memory.take(caller, more)
                held += more
            return message

        try:
            yield watched
        finally:
            if held:
                self.memory.give_back(caller, held)
