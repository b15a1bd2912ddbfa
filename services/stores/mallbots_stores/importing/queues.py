"""Imports take turns, because one takes many times its file's size in memory."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.wiring import Provided

SMALL_BYTES = 256 * 1024
# Less than the five minutes for which the console and the command wait for an answer.
PATIENCE_SECONDS = 240

_POLL_SECONDS = 0.02


class Queue:
    """One at a time, in order of arrival. Those who wait hold no thread and no connection."""

    def __init__(self, places: int) -> None:
        self._places = places
        self.tickets: list[object] = []

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        if len(self.tickets) >= self._places:
            raise Unavailable("Too many imports are waiting. Send this one again shortly.")
        ticket, deadline = object(), time.monotonic() + PATIENCE_SECONDS
        self.tickets.append(ticket)
        try:
            while self.tickets[0] is not ticket:
                if time.monotonic() > deadline:
                    raise Unavailable("Other imports are still running. Send this one again.")
                await asyncio.sleep(_POLL_SECONDS)
            yield
        finally:
            self.tickets.remove(ticket)


class ImportQueues(Provided):
    """A waiting file is in memory, so places are few. A small file never waits for a large one."""

    def __init__(self) -> None:
        self.small = Queue(places=32)
        self.large = Queue(places=4)

    def turn_for(self, size: int) -> AbstractAsyncContextManager[None]:
        return (self.small if size <= SMALL_BYTES else self.large).turn()
