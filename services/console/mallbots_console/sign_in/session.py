"""Who is signed in, as one browser's cookies say.

`csrf` is set only on signing in, and stands for the session: without it no token counts. So a
renewal whose answer arrives after signing out signs nobody back in.
"""

import secrets
import time
from contextlib import suppress
from hashlib import sha256

from mallbots_console.cookies import Cookies
from mallbots_console.settings import ConsoleSettings
from mallbots_console.sign_in.issuer import Grant, NotGranted, User
from mallbots_console.sign_in.renewals import Renewals

_RENEW_WITH_SECONDS_LEFT = 30
# Of the three tokens together. Every request carries them, and proxies limit its headers.
_MAX_TOKEN_BYTES = 16_000


class Session:
    def __init__(self, cookies: Cookies, settings: ConsoleSettings) -> None:
        self._cookies = cookies
        self._settings = settings

    @property
    def grant(self) -> Grant | None:
        get = self._cookies.get
        access = get("csrf") and get("access")
        return Grant(access, get("refresh"), get("id_token")) if access else None

    @property
    def user(self) -> User | None:
        """None once the token has expired."""
        holder = self._holder()
        return holder if holder and holder.expires > time.time() else None

    @property
    def refresh_token(self) -> str | None:
        """Unless the issuer has refused it."""
        refresh = grant.refresh if (grant := self.grant) else None
        return refresh if refresh and _digest(refresh) != self._cookies.get("refused") else None

    @property
    def was_dropped(self) -> bool:
        """The small cookie came back without the large one that was set with it."""
        return bool(self._cookies.get("csrf")) and self.grant is None

    def start(self, grant: Grant) -> None:
        user, before = self._usable(grant), self._holder()
        # Their other tabs' forms carry the token that they have.
        csrf = self._cookies.get("csrf") if before and before.id == user.id else None
        self._cookies.set(access=grant.access, refresh=grant.refresh, id_token=grant.id_token)
        self._cookies.set(csrf=csrf or secrets.token_urlsafe(24), refused=None, left=None)

    async def renew_if_due(self, renewals: Renewals) -> None:
        """Raises Unavailable, and changes nothing, if the issuer cannot say."""
        holder, refresh = self._holder(), self.refresh_token
        if not (holder and refresh) or holder.expires > time.time() + _RENEW_WITH_SECONDS_LEFT:
            return
        try:
            self._usable(grant := await renewals.of(refresh))
            self._cookies.set(access=grant.access, refresh=grant.refresh or refresh)
        except NotGranted:
            # Another replica may have just renewed it, so deleting the cookies could undo that.
            self._cookies.set(refused=_digest(refresh))

    def end(self) -> None:
        self._cookies.set(access=None, refresh=None, id_token=None, csrf=None, refused=None)

    def _holder(self) -> User | None:
        with suppress(NotGranted):
            return User.of(grant.access, self._settings) if (grant := self.grant) else None
        return None

    def _usable(self, grant: Grant) -> User:
        """With any of these faults, signing in would send the browser round for ever."""
        user = User.of(grant.access, self._settings)
        if user.expires <= time.time():
            raise NotGranted("The access token has already expired. Check the servers' clocks.")
        size = sum(len(token or "") for token in (grant.access, grant.refresh, grant.id_token))
        if size > _MAX_TOKEN_BYTES:
            raise NotGranted(
                f"The tokens have {size:,} bytes, and may have at most {_MAX_TOKEN_BYTES:,}. "
                "Have the sign-in service put fewer groups or claims in them."
            )
        return user


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()[:16]
