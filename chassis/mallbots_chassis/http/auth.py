"""Who is calling. Every service checks the bearer token itself."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from mallbots_chassis.http.tokens import Tokens, Unauthenticated
from mallbots_chassis.ids import id_of
from mallbots_chassis.refusal import Forbidden, NotFound

_BEARER = HTTPBearer(bearerFormat="JWT", auto_error=False)
# As a dependency, it marks the route in the API document as one that needs a token.
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]

# The `openapi_extra` of a public route that shows more to some callers. It uses `caller_if_any`.
TOKEN_OPTIONAL: dict[str, Any] = {"security": [{}, {_BEARER.scheme_name: []}]}


@dataclass(frozen=True)
class Principal:
    id: str
    roles: frozenset[str]
    token: str = field(repr=False)
    subject: str = field(repr=False)

    def has(self, *roles: str) -> bool:
        """Any of `roles`. An admin has them all."""
        return not self.roles.isdisjoint(("admin", *roles))

    def acting_for(self, other_id: str | None) -> str:
        """The id that a request is made in: the caller's, unless an admin names another."""
        if other_id not in (None, self.id) and not self.has("admin"):
            raise Forbidden("Only an admin may act for someone else.")
        return other_id or self.id

    def must_own(
        self, owner_id: str | None, noun: str, id_: str, *, unless: str | tuple[str, ...] = ()
    ) -> None:
        """Someone else's is a 404, but to an admin and to the roles in `unless`."""
        roles = (unless,) if isinstance(unless, str) else unless
        if owner_id != self.id and not self.has(*roles):
            raise NotFound(noun, id_)


class RoleCheck:
    """A dependency that admits a valid token with any of `roles`, or with none if none is named."""

    def __init__(self, roles: tuple[str, ...]) -> None:
        self._roles = roles

    async def __call__(self, request: Request, _: _Bearer) -> Principal:
        return await self.admit(request)

    async def admit(self, request: Request) -> Principal:
        """The router calls this before it reads the body; FastAPI would only do so afterwards."""
        principal = caller_of(request) or await _identify(request)
        if self._roles and not principal.has(*self._roles):
            raise Forbidden(f"This needs the role {' or '.join(self._roles)}.")
        return principal


def with_role(*roles: str) -> Callable[..., Awaitable[Principal]]:
    return RoleCheck(roles)


def caller_of(request: Request) -> Principal | None:
    """None on a route that takes no token."""
    return getattr(request.state, "principal", None)


async def caller_if_any(request: Request) -> Principal | None:
    """None if no token was sent. A bad one is refused, or its sender would silently get less."""
    return await _identify(request) if await _BEARER(request) else None


async def _identify(request: Request) -> Principal:
    if (bearer := await _BEARER(request)) is None:
        raise Unauthenticated("Send a token in the header Authorization: Bearer.")
    tokens: Tokens = request.app.state.wiring[Tokens]
    if tokens.must_ask_for(bearer.credentials):
        await tokens.refresh()
    subject, held = tokens.verify(bearer.credentials)
    request.state.principal = caller = Principal(id_of(subject), held, bearer.credentials, subject)
    return caller


Caller = Annotated[Principal, Depends(with_role())]
Admin = Annotated[Principal, Depends(with_role("admin"))]
