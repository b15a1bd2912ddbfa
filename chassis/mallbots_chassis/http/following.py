"""Waiting for aggregates to change, without a thread or a connection for each who waits."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any, Generic

from fastapi.concurrency import run_in_threadpool

from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.streams import S, Streams
from mallbots_chassis.wiring import Provided

_LOOK_EVERY = 0.2
_MOST_WAITING = 10_000


class Follower(Provided, Generic[S]):
    """One query serves all who wait. It asks the database, so any replica's change is seen."""

    def __init__(self, database: Database, streams: Streams[S, Any]) -> None:
        self._database = database
        self._streams = streams
        self._waiting: dict[asyncio.Future[list[S]], tuple[str, int]] = {}
        self._looking: asyncio.Task[None] | None = None
        self._outage: Unavailable | None = None

    async def after(self, id_: str, version: int, patience: float) -> list[S]:
        """The aggregate's states after `version`; none if `patience` seconds bring none."""
        news: asyncio.Future[list[S]] = asyncio.get_running_loop().create_future()
        self._waiting[news] = id_, version
        if self._looking is None or self._looking.done():
            self._looking = asyncio.create_task(self._look())
        try:
            with suppress(TimeoutError):
                return await asyncio.wait_for(news, patience)
            return []
        finally:
            del self._waiting[news]

    def must_have_room(self) -> None:
        if len(self._waiting) >= _MOST_WAITING:
            raise Unavailable("The service has all the streams it can hold.")

    def must_be_reading(self) -> None:
        """So that silence is not mistaken for absence."""
        if self._outage:
            raise Unavailable(str(self._outage))

    async def _look(self) -> None:
        while waiting := dict(self._waiting):
            # In descending order, so that each aggregate keeps the lowest version waited after.
            seen = dict(sorted(waiting.values(), reverse=True))
            try:
                changed = partial(self._streams.states_of_changed, seen=seen)
                found, self._outage = await run_in_threadpool(self._database.run, changed), None
            except Unavailable as outage:
                found, self._outage = {}, outage
            for news, (id_, version) in waiting.items():
                if (states := found.get(id_, [])[version:]) and not news.done():
                    news.set_result(states)
            await asyncio.sleep(_LOOK_EVERY)
