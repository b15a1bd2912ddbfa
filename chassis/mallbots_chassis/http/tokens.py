"""Checking OIDC access tokens against the issuer's published keys."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache, partial
from typing import Any

import httpx
import jwt

from mallbots_chassis.refusal import Refusal, Unavailable
from mallbots_chassis.settings import Settings
from mallbots_chassis.wiring import Provided

# Never HS256, with which the public key would serve as the secret.
_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "EdDSA"]
_KEYS_LAST_SECONDS = 300
# However many tokens name an unknown key, the issuer is asked no more often than this.
_ASK_EVERY_SECONDS = 2
_TIMEOUT_SECONDS = 3
_REMEMBERED = 1024
_MACHINES_CLOCK = partial(datetime.now, UTC)


class Unauthenticated(Refusal):
    """The bearer token is missing, expired or not from the issuer."""

    code = "unauthenticated"
    status = 401


class Tokens(Provided):
    def __init__(self, settings: Settings, clock: Callable[[], datetime] = _MACHINES_CLOCK) -> None:
        self._settings = settings
        self._clock = clock
        self._keys: dict[str | None, jwt.PyJWK] = {}
        self._asked_at = -float("inf")
        self._issuer_answered = False
        self._asking = threading.Lock()
        self._asker = ThreadPoolExecutor(1, "issuer")
        self._asked: Future[None] | None = None
        # A caller sends the same token many times, and checking it costs more than most routes.
        self._remembered = lru_cache(_REMEMBERED)(self._read)

    def must_ask_for(self, token: str) -> bool:
        age = time.monotonic() - self._asked_at
        return age > _KEYS_LAST_SECONDS or _key_id(token) not in self._keys

    async def refresh(self) -> None:
        """All who wait share one question and one thread, so a silent issuer holds up no others."""
        if self._asked is None or self._asked.done():
            self._asked = self._asker.submit(self.ask_issuer)
        await asyncio.shield(asyncio.wrap_future(self._asked))

    def ask_issuer(self) -> None:
        """While the issuer is down, the keys already known go on working."""
        with self._asking:
            if time.monotonic() - self._asked_at < _ASK_EVERY_SECONDS:
                return
            self._issuer_answered = False
            with suppress(httpx.HTTPError, jwt.PyJWTError, OSError, ValueError, KeyError):
                keys = self._key_client().get_jwk_set().keys
                self._keys = {key.key_id: key for key in keys if key.public_key_use != "enc"}
                self._issuer_answered = True
            self._asked_at = time.monotonic()

    def verify(self, token: str) -> tuple[str, frozenset[str]]:
        """The token's subject and roles."""
        key = self._keys.get(_key_id(token))
        if key is None and not self._issuer_answered:
            raise Unavailable("The token issuer's keys cannot be fetched.")
        if key is None:
            raise Unauthenticated("The token is signed with a key that the issuer does not list.")
        claims, subject, roles = self._remembered(token, key)
        _must_be_valid_at(self._clock(), claims)
        if not subject:
            raise Unauthenticated(
                f"The token names nobody in {self._settings.oidc_identity_claim}."
            )
        return subject, roles

    def _read(
        self, token: str, key: jwt.PyJWK
    ) -> tuple[dict[str, Any], str | None, frozenset[str]]:
        settings, claims = self._settings, self._check(token, key)
        roles = roles_in(claims, settings.oidc_roles_claim, settings.oidc_roles_prefix)
        return claims, subject_in(claims, settings.oidc_identity_claim), roles

    def _check(self, token: str, key: jwt.PyJWK) -> dict[str, Any]:
        settings = self._settings
        try:
            by_client = _names_only_a_client(token, _listed(settings.oidc_client_ids))
            return jwt.decode(
                token,
                key,
                _ALGORITHMS,
                audience=None if by_client else settings.oidc_audience,
                issuer=settings.oidc_issuer,
                # PyJWT would compare the times with this machine's clock.
                options={
                    "require": ["exp"],
                    "verify_exp": False,
                    "verify_nbf": False,
                    "verify_iat": False,
                },
            )
        except jwt.PyJWTError as error:
            raise Unauthenticated(f"The token is not valid: {error}.") from None

    def _key_client(self) -> jwt.PyJWKClient:
        """Without its cache, which drops every key once it is old, even if the issuer is down."""
        # httpx's certificates, so that the keys and the discovery document are trusted alike.
        trust = httpx.create_ssl_context()
        if not (url := self._settings.oidc_jwks_url):
            discovery = f"{self._settings.oidc_issuer.rstrip('/')}/.well-known/openid-configuration"
            answer = httpx.get(discovery, timeout=_TIMEOUT_SECONDS, verify=trust)
            url = str(answer.raise_for_status().json()["jwks_uri"])
        return jwt.PyJWKClient(
            url,
            cache_jwk_set=False,
            timeout=_TIMEOUT_SECONDS,
            ssl_context=trust,
            # Some firewalls refuse urllib's own.
            headers={"User-Agent": "mallbots"},
        )


def _must_be_valid_at(now: datetime, claims: dict[str, Any]) -> None:
    try:
        starts, ends = int(claims.get("nbf", 0)), int(claims["exp"])
    except (TypeError, ValueError, OverflowError):
        raise Unauthenticated("The token's exp and nbf must be numbers.") from None
    if now.timestamp() >= ends:
        raise Unauthenticated("The token has expired.")
    if now.timestamp() < starts:
        raise Unauthenticated("The token is not valid yet.")


def _key_id(token: str) -> str | None:
    return _key_id_in(token.partition(".")[0])


# All the tokens that one key has signed begin with the same header.
@lru_cache(64)
def _key_id_in(header: str) -> str | None:
    try:
        return jwt.get_unverified_header(f"{header}..").get("kid")
    except jwt.PyJWTError:
        raise Unauthenticated("The bearer token is not a JWT.") from None


def _names_only_a_client(token: str, clients: list[str]) -> bool:
    """Cognito's access tokens name the client that they were given to, and no audience."""
    if not clients:
        return False
    unchecked = jwt.decode(token, options={"verify_signature": False})
    return "aud" not in unchecked and unchecked.get("client_id") in clients


def subject_in(claims: dict[str, Any], names: str) -> str | None:
    """The first of the named claims that holds text."""
    return next((each for each in _named(claims, names) if each and isinstance(each, str)), None)


def roles_in(claims: dict[str, Any], name: str, prefix: str = "") -> frozenset[str]:
    """What the named claims list. Only those that start with `prefix` count, and they lose it."""
    lists = (each.split() if isinstance(each, str) else each for each in _named(claims, name))
    roles = (str(role) for each in lists if isinstance(each, list) for role in each)
    return frozenset(role.removeprefix(prefix) for role in roles if role.startswith(prefix))


def _named(claims: dict[str, Any], names: str) -> list[Any]:
    return [_at(claims, name) for name in _listed(names)]


def _listed(setting: str) -> list[str]:
    return [name for part in setting.split(",") if (name := part.strip())]


def _at(claims: dict[str, Any], name: str) -> Any:
    # The claim's name may hold dots, as a URL does, or be a path, as realm_access.roles is.
    found: Any = claims
    for part in [name] if name in claims else name.split("."):
        found = found.get(part) if isinstance(found, dict) else None
    return found
