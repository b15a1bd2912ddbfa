"""The mall's `store_rights`, applied to the stores here, which name people by their subject."""

from functools import partial
from typing import Annotated

import sqlalchemy as sa
from fastapi import Depends, Request

from mallbots_chassis.http.auth import Principal, RoleCheck
from mallbots_chassis.http.limits.admission import Admission
from mallbots_chassis.refusal import Forbidden
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall import store_rights
from mallbots_mall.store_rights import SEE_STORE, Right
from mallbots_stores.stores.domain import Store
from mallbots_stores.tables import STORE_LISTINGS, stores

is_merchant_or_member = partial(store_rights.is_merchant_or_member, stores=stores, by_subject=True)


class _MerchantOrMemberCheck(RoleCheck):
    """It runs before the body is read, so that no customer can send a file of 20 MiB."""

    async def admit(self, request: Request) -> Principal:
        caller = await super().admit(request)
        if not (caller.has("merchant") or hasattr(request.state, "is_member")):
            admission: Admission = request.app.state.wiring[Admission]
            database: Database = request.app.state.wiring[Database]
            ask = partial(database.run, partial(is_merchant_or_member, caller=caller))
            if not await admission.run(ask, caller.id):
                raise Forbidden("This needs the role merchant, or a place in a store's team.")
            request.state.is_member = True
        return caller


MerchantOrMember = Annotated[Principal, Depends(_MerchantOrMemberCheck(()))]


def read_store(tx: Transaction, store_id: str, caller: Principal, right: Right) -> Store:
    """The store, if the caller has this right in it."""
    store = STORE_LISTINGS.read(tx, store_id)
    store_rights.require(caller, right, store.team)
    return store


def stores_of(caller: Principal | None) -> sa.ColumnElement[bool]:
    """A condition on the stores table: those in which the caller has any role."""
    if caller is None:
        return sa.false()
    return store_rights.where_may(caller, SEE_STORE, stores, by_subject=True)
