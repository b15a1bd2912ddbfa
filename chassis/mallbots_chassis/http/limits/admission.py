"""How many requests a service works on at once, and how long one may wait for its turn."""

from collections.abc import Callable
from typing import TypeVar

from mallbots_chassis.http.limits.bodies import Bodies
from mallbots_chassis.http.limits.fair_shares import FairShares
from mallbots_chassis.http.limits.threads import Threads
from mallbots_chassis.settings import Settings
from mallbots_chassis.wiring import Provided

T = TypeVar("T")

THREADS = 40


class Admission(Provided):
    """A request takes a place only once its token is checked and its whole body has come."""

    def __init__(self, settings: Settings) -> None:
        self.bodies = Bodies(settings.body_timeout)
        self.places = FairShares(settings.max_requests, "The service is full.")
        self._threads = Threads("request", THREADS, settings.queue_timeout.total_seconds())

    async def run(self, work: Callable[[], T], caller: str | None = None) -> T:
        """Do `work` on a request thread, or raise Unavailable and never do it."""
        self.places.take(caller)
        try:
            return await self._threads.run(work)
        finally:
            self.places.give_back(caller)
