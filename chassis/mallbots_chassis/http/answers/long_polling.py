"""Waiting for aggregates to change, without a thread or a connection for each who waits."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any, Generic

import structlog
from fastapi.concurrency import run_in_threadpool

from mallbots_chassis.http.limits.fair_shares import FairShares
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.streams import S, Streams
from mallbots_chassis.wiring import Provided

log = structlog.get_logger()

_LOOK_EVERY = 0.2
_MOST_WAITING = 10_000


class Follower(Provided, Generic[S]):
    """One query serves all who wait. It asks the database, so any replica's change is seen."""

    def __init__(self, database: Database, streams: Streams[S, Any]) -> None:
        self._database = database
        self._streams = streams
        self._waiting: dict[asyncio.Future[list[S]], tuple[str, int]] = {}
        self._room = FairShares(_MOST_WAITING, "The service has all the streams it can hold.")
        self._looking: asyncio.Task[None] | None = None
        self._outage: Unavailable | None = None

    async def after(
        self, id_: str, version: int, patience: float, caller: str | None = None
    ) -> list[S]:
        """The aggregate's states after `version`; none if `patience` seconds bring none.

        Raises Unavailable if there is no room to wait, or if this aggregate cannot be read.
        """
        self._room.take(caller)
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
            self._room.give_back(caller)

    def must_have_room(self, caller: str | None = None) -> None:
        self._room.must_have_room(caller)

    def must_be_reading(self) -> None:
        """So that silence is not mistaken for absence."""
        if self._outage:
            raise Unavailable(str(self._outage))

    async def _look(self) -> None:
        while waiting := dict(self._waiting):
            # In descending order, so that each aggregate keeps the lowest version waited after.
            seen = dict(sorted(waiting.values(), reverse=True))
            found, unreadable = await run_in_threadpool(self._read, seen)
            for news, (id_, version) in waiting.items():
                if news.done():
                    continue
                if id_ in unreadable:
                    news.set_exception(Unavailable(f"The history of {id_} cannot be read."))
                elif states := found.get(id_, [])[version:]:
                    news.set_result(states)
            await asyncio.sleep(_LOOK_EVERY)

    def _read(self, seen: dict[str, int]) -> tuple[dict[str, list[S]], set[str]]:
        """Never raises, for that would end the looking for everyone."""
        found: dict[str, list[S]] = {}
        unreadable: set[str] = set()

        def set_aside(id_: str, error: Exception) -> None:
            # The error's own text may quote the event.
            log.error("unreadable stream", stream_id=id_, error=type(error).__name__)
            unreadable.add(id_)

        changed = partial(self._streams.states_of_changed, seen=seen, unreadable=set_aside)
        try:
            found, self._outage = self._database.run(changed), None
        except Unavailable as outage:
            self._outage = outage
        except Exception:
            if self._outage is None:
                log.exception("cannot follow streams")
            self._outage = Unavailable("Changes cannot be read. The service's log has the cause.")
        return found, unreadable
