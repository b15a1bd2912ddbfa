"""The console as an OIDC client: the code flow with PKCE, by Authlib."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

import httpx
import httpx2
import jwt
from authlib.common.urls import add_params_to_uri
from authlib.integrations.base_client import OAuthError
from authlib.integrations.httpx_client import AsyncOAuth2Client

from mallbots_chassis.http.tokens import roles_in, subject_in
from mallbots_chassis.ids import id_of
from mallbots_chassis.refusal import Unavailable
from mallbots_console.settings import ConsoleSettings
from mallbots_mall.roles import includes

# For all the calls of one step together. The ingress waits 9 seconds for a page.
_TIMEOUT_SECONDS = 5
_NOT_ANSWERING = "The sign-in service is not answering."
# OAuth's errors that say nothing against the grant.
_PASSING_ERRORS = ("temporarily_unavailable", "server_error", "slow_down")


class NotGranted(Exception):
    """The issuer refused, or gave a token that is of no use. Asking again would not help."""


@dataclass(frozen=True)
class User:
    """Read from the token unchecked, to choose what to show. The services check the token."""

    name: str
    roles: frozenset[str]
    expires: float
    id: str
    subject: str

    @classmethod
    def of(cls, token: str, settings: ConsoleSettings) -> "User":
        try:
            claims = jwt.decode(token, options={"verify_signature": False})
            expires = float(claims["exp"])
        except (jwt.PyJWTError, KeyError, TypeError, ValueError):
            raise NotGranted("The access token is not a JWT with an expiry.") from None
        if not (subject := subject_in(claims, settings.oidc_identity_claim)):
            raise NotGranted(f"The access token names nobody in {settings.oidc_identity_claim}.")
        name = subject_in(claims, "preferred_username, username, sub") or subject
        roles = roles_in(claims, settings.oidc_roles_claim, settings.oidc_roles_prefix)
        return cls(name, roles, expires, id_of(subject), subject)

    def has(self, role: str) -> bool:
        return includes(self.roles, role)


@dataclass(frozen=True)
class Grant:
    access: str = field(repr=False)
    refresh: str | None = field(repr=False)
    # Kept only to tell the issuer whose session to end, so it is not checked.
    id_token: str | None = field(repr=False)

    @classmethod
    def of(cls, answer: dict[str, Any]) -> "Grant":
        if not isinstance(access := answer.get("access_token"), str):
            raise Unavailable("The sign-in service answered with no access token.")
        return cls(access, answer.get("refresh_token"), answer.get("id_token"))


class Issuer:
    def __init__(self, settings: ConsoleSettings) -> None:
        self._settings = settings
        # The certificates that the services trust. Loading them is slow, so it is done once.
        self._trust = httpx.create_ssl_context()
        self._discovered: dict[str, Any] = {}

    async def sign_in_url(self, callback: str, state: str, verifier: str, afresh: bool) -> str:
        settings = self._settings
        async with self._client() as client:
            endpoint = settings.oidc_authorize_url or await self._endpoint(client, "authorization")
            url, _ = client.create_authorization_url(
                endpoint,
                state,
                verifier,
                redirect_uri=callback,
                scope=settings.oidc_scope,
                # Auth0 needs it to give a JWT.
                audience=settings.oidc_audience,
                prompt="login" if afresh else None,
            )
        return url

    async def redeem(self, code: str, callback: str, verifier: str) -> Grant:
        async with self._client() as client:
            url = await self._endpoint(client, "token")
            answer = await client.fetch_token(
                url, code=code, redirect_uri=callback, code_verifier=verifier
            )
        return Grant.of(answer)

    async def renew(self, refresh: str) -> Grant:
        async with self._client() as client:
            url = await self._endpoint(client, "token")
            return Grant.of(await client.refresh_token(url, refresh))

    async def sign_out(self, grant: Grant, callback: str) -> str | None:
        """Revoke what can be. Returns where the browser ends its session with the issuer."""
        # An issuer that is down must not keep anyone signed in.
        with suppress(Unavailable):
            async with self._client() as client:
                url = (await self._configuration(client)).get("revocation_endpoint")
                if url and grant.refresh:
                    await client.revoke_token(url, grant.refresh, "refresh_token")
        return self._sign_out_url(callback, grant.id_token)

    def _sign_out_url(self, callback: str, id_token: str | None) -> str | None:
        settings = self._settings
        if settings.oidc_sign_out_url:
            return settings.oidc_sign_out_url.replace("{id_token}", quote(id_token or "", safe=""))
        endpoint = self._discovered.get("end_session_endpoint")
        # With an address of its own for signing in, browsers cannot reach the published ones.
        if not endpoint or settings.oidc_authorize_url:
            return None
        query = {"client_id": settings.oidc_client_id, "post_logout_redirect_uri": callback}
        return add_params_to_uri(
            endpoint, query | ({"id_token_hint": id_token} if id_token else {})
        )

    async def _endpoint(self, client: AsyncOAuth2Client, name: str) -> str:
        if not (url := (await self._configuration(client)).get(f"{name}_endpoint")):
            raise Unavailable(f"The sign-in service publishes no {name} endpoint.")
        return str(url)

    async def _configuration(self, client: AsyncOAuth2Client) -> dict[str, Any]:
        if not self._discovered:
            url = f"{self._settings.oidc_issuer.rstrip('/')}/.well-known/openid-configuration"
            response = await client.request("GET", url, withhold_token=True)
            published = response.json() if response.is_success else None
            if not isinstance(published, dict) or "token_endpoint" not in published:
                raise Unavailable("The sign-in service publishes no OIDC configuration.")
            self._discovered = published
        return self._discovered

    @asynccontextmanager
    async def _client(self) -> AsyncIterator[AsyncOAuth2Client]:
        """A new one for each step, since Authlib's client remembers the token that it got."""
        secret = self._settings.oidc_client_secret
        client = AsyncOAuth2Client(
            self._settings.oidc_client_id,
            secret and secret.get_secret_value(),
            code_challenge_method="S256",
            verify=self._trust,
            event_hooks={"response": [_must_not_be_busy]},
        )
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS), client:
                yield client
        except OAuthError as error:
            if error.error in _PASSING_ERRORS:
                raise Unavailable(_NOT_ANSWERING) from None
            raise NotGranted(f"The sign-in service said: {error.error}.") from None
        except (httpx2.HTTPError, TimeoutError, ValueError):
            raise Unavailable(_NOT_ANSWERING) from None


async def _must_not_be_busy(response: httpx2.Response) -> None:
    """Authlib takes any 4xx that names an error for a refusal."""
    if response.status_code in (408, 429) or response.is_server_error:
        raise Unavailable(_NOT_ANSWERING)
