"""Who is calling. Every service checks the bearer token itself."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from mallbots_chassis.http.tokens import Tokens, Unauthenticated
from mallbots_chassis.ids import id_of
from mallbots_chassis.refusal import Forbidden, NotFound

_Bearer = Annotated[
    HTTPAuthorizationCredentials | None, Depends(HTTPBearer(bearerFormat="JWT", auto_error=False))
]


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

    def must_own(self, owner_id: str | None, noun: str, id_: str, *, unless: str = "admin") -> None:
        """Someone else's gets the same answer as one that does not exist."""
        if owner_id != self.id and not self.has(unless):
            raise NotFound(noun, id_)


def with_role(*roles: str) -> Callable[..., Awaitable[Principal]]:
    """A dependency that admits a valid token with any of `roles`, or with none if none is named."""

    async def admit(request: Request, bearer: _Bearer) -> Principal:
        if bearer is None:
            raise Unauthenticated("Send a token in the header Authorization: Bearer.")
        tokens: Tokens = request.app.state.wiring[Tokens]
        if tokens.must_ask_for(bearer.credentials):
            await run_in_threadpool(tokens.ask_issuer)
        subject, held = tokens.verify(bearer.credentials)
        principal = Principal(id_of(subject), held, bearer.credentials, subject)
        request.state.principal = principal
        if roles and not principal.has(*roles):
            raise Forbidden(f"This needs the role {' or '.join(roles)}.")
        return principal

    return admit


Caller = Annotated[Principal, Depends(with_role())]
Admin = Annotated[Principal, Depends(with_role("admin"))]
Staff = Annotated[Principal, Depends(with_role("staff"))]
