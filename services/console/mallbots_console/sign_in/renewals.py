"""One renewal for each refresh token, however many requests arrive with it.

An issuer that rotates refresh tokens takes each once, and may end the session on seeing one again.
A page and its live updates leave the browser together, so they carry the same one.
"""

import asyncio

from mallbots_console.sign_in.issuer import Grant, Issuer

# For requests that left the browser before the new cookies reached it.
_REMEMBERED_SECONDS = 20


class Renewals:
    def __init__(self, issuer: Issuer) -> None:
        self._issuer = issuer
        self._made: dict[str, asyncio.Task[Grant]] = {}

    async def of(self, refresh: str) -> Grant:
        if refresh not in self._made:
            self._made[refresh] = asyncio.create_task(self._renew(refresh))
        # The others still need it if this request is given up on.
        return await asyncio.shield(self._made[refresh])

    async def _renew(self, refresh: str) -> Grant:
        is_spent = False
        try:
            grant = await self._issuer.renew(refresh)
            is_spent = grant.refresh != refresh
            return grant
        finally:
            if is_spent:
                asyncio.get_running_loop().call_later(_REMEMBERED_SECONDS, self._made.pop, refresh)
            else:
                del self._made[refresh]
