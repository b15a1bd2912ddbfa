"""Who has a store. A member's token does not say so, and the navigation links to their stores."""

import time
from contextlib import suppress

from mallbots_chassis.refusal import Unavailable
from mallbots_console.calls import Caller, Refused
from mallbots_console.sign_in.issuer import User
from mallbots_mall.api import stores

_FRESH_SECONDS = 15
_TIMEOUT_SECONDS = 0.5
_MOST_KEPT = 10_000


class Teams:
    """What stores last said of each user, so that most pages need not ask. It grants nothing."""

    def __init__(self) -> None:
        self._has_store: dict[str, bool] = {}
        # By token, so signing in again asks again.
        self._asked_at: dict[User, float] = {}

    def has_store(self, user: User) -> bool:
        return user.has("merchant") or self._has_store.get(user.id, False)

    async def ask_if_due(self, user: User, caller: Caller) -> None:
        """While stores is down its last answer stands, and it is asked no more often."""
        now = time.monotonic()
        if user.has("merchant") or now - self._asked_at.get(user, -_FRESH_SECONDS) < _FRESH_SECONDS:
            return
        if max(len(self._has_store), len(self._asked_at)) >= _MOST_KEPT:
            self._has_store.clear()
            self.expire()
        self._asked_at[user] = now
        with suppress(Refused, Unavailable):
            access = await caller.read(stores.access(), _TIMEOUT_SECONDS)
            self._has_store[user.id] = access.has_store

    def expire(self) -> None:
        """A store's owner or team has changed."""
        self._asked_at.clear()
