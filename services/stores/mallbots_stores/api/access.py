"""Who may do what in a store. Its owner needs the role `merchant`, and its members need none."""

from functools import partial
from typing import Annotated

import sqlalchemy as sa
from fastapi import Depends, Request

from mallbots_chassis.http.auth import Principal, RoleCheck
from mallbots_chassis.http.limits.admission import Admission
from mallbots_chassis.refusal import Forbidden, NotFound
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_stores.domain import Role, Store
from mallbots_stores.tables import owner_id, stores

OWNER = (Role.OWNER,)
MANAGERS = (*OWNER, Role.MANAGER)
PRICERS = (*MANAGERS, Role.TILL)
EVERYONE = tuple(Role)


class _KeepsAStore(RoleCheck):
    """Asked before the body is read, so that no customer can send a file of 20 MiB."""

    async def admit(self, request: Request) -> Principal:
        caller = await super().admit(request)
        if not (caller.has("merchant") or hasattr(request.state, "is_member")):
            admission: Admission = request.app.state.wiring[Admission]
            database: Database = request.app.state.wiring[Database]
            ask = partial(database.run, partial(is_a_member, caller=caller))
            if not await admission.run(ask, caller.id):
                raise Forbidden("This needs the role merchant, or a place in a store's team.")
            request.state.is_member = True
        return caller


Keeper = Annotated[Principal, Depends(_KeepsAStore(()))]


def is_a_member(tx: Transaction, caller: Principal) -> bool:
    teams = sa.select(stores.c.id).where(stores.c.members.has_key(caller.subject))
    return tx.execute(teams.limit(1)).first() is not None


def role_in(store: Store, caller: Principal) -> Role | None:
    """An admin may do all that an owner may."""
    if caller.has("admin") or (caller.has("merchant") and owner_id(store) == caller.id):
        return Role.OWNER
    return store.members.get(caller.subject)


def is_in_the_team(caller: Principal | None) -> sa.ColumnElement[bool]:
    """`role_in` as a condition on the stores table: true of each in which the caller has a role."""
    if caller is None:
        return sa.false()
    if caller.has("admin"):
        return sa.true()
    owns = stores.c.owner == caller.subject if caller.has("merchant") else sa.false()
    return sa.or_(owns, stores.c.members.has_key(caller.subject))


def must_be(
    roles: tuple[Role, ...], store: Store, caller: Principal, product_id: str | None = None
) -> Role:
    """To someone outside the store it is a 404, as if it did not exist."""
    role = role_in(store, caller)
    if role is None:
        raise NotFound(*(("product", product_id) if product_id else ("store", store.id)))
    if role not in roles:
        raise Forbidden(f"In this store you are a {role}. This needs: {', '.join(roles)}.")
    return role
