"""Threads for blocking work, with a limit on how long the work may wait for one."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from mallbots_chassis.refusal import Unavailable

T = TypeVar("T")


class Threads:
    def __init__(self, name: str, count: int, patience: float) -> None:
        self._pool = ThreadPoolExecutor(count, name)
        self._patience = patience

    async def run(self, work: Callable[[], T]) -> T:
        """Work that has not begun in `patience` seconds never will. Work that has is waited for."""
        job, too_late = self._pool.submit(copy_context().run, work), False

        def give_up() -> None:
            nonlocal too_late
            too_late = job.cancel()

        timer = asyncio.get_running_loop().call_later(self._patience, give_up)
        try:
            return await asyncio.wrap_future(job)
        except asyncio.CancelledError:
            if too_late:
                raise Unavailable("The service is too busy to start on this.") from None
            raise
        finally:
            timer.cancel()
