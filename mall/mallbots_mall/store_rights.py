"""Who may do what in a store: for one store in Python, and for a listing in SQL.

An owner also needs the role `merchant` at the issuer, and a member needs none. An admin is as an
owner in every store. What the mall's own staff may do is in `roles`.
"""

from collections.abc import Mapping
from typing import Protocol

import sqlalchemy as sa

from mallbots_chassis.http.auth import Principal
from mallbots_chassis.refusal import Forbidden, NotFound
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.store_roles import Role

# A right is the roles that have it.
Right = tuple[Role, ...]

CHOOSE_MEMBERS: Right = (Role.OWNER,)
READ_PAYOUTS: Right = (Role.OWNER,)
# To see and to change the store's bank account, and to set up its account at Stripe.
KEEP_BANK_ACCOUNT: Right = (Role.OWNER,)
# To change the store and its products, and to read their history.
MANAGE: Right = (Role.OWNER, Role.MANAGER)
READ_BOOKS: Right = (Role.OWNER, Role.MANAGER)
SET_PRICES: Right = (Role.OWNER, Role.MANAGER, Role.TILL)
# The store's own lines of each order, and their receipts.
SEE_ORDERS: Right = (Role.OWNER, Role.MANAGER, Role.CLERK)
COUNT_STOCK: Right = tuple(Role)
# Its settings, and its whole catalogue with the goods that are off sale.
SEE_STORE: Right = tuple(Role)


class Team(Protocol):
    """A store, or a service's copy of one. People are named by id, as in the store's events."""

    @property
    def id(self) -> str: ...
    @property
    def owner_id(self) -> str | None: ...
    @property
    def members(self) -> Mapping[str, str]: ...


def role_of(caller: Principal, store: Team) -> str | None:
    if caller.has("admin") or (caller.has("merchant") and store.owner_id == caller.id):
        return Role.OWNER
    return store.members.get(caller.id)


def may(caller: Principal, right: Right, store: Team) -> bool:
    return role_of(caller, store) in right


def require(caller: Principal, right: Right, store: Team, product_id: str | None = None) -> None:
    """A 403 for a member without the right. An outsider gets a 404, for the product if named."""
    role = role_of(caller, store)
    if role is None:
        raise NotFound("product", product_id) if product_id else NotFound("store", store.id)
    if role not in right:
        raise Forbidden(f"In this store you are a {role}. This needs: {', '.join(right)}.")


def where_may(
    caller: Principal, right: Right, stores: sa.Table, *, by_subject: bool = False
) -> sa.ColumnElement[bool]:
    """`may` as a condition on a table with the columns `owner_id` and `members` (JSONB).

    With `by_subject` they are `owner` and `members`, and name people by their token's subject.
    """
    if caller.has("admin"):
        return sa.true()
    owner, who = (stores.c.owner, caller.subject) if by_subject else (stores.c.owner_id, caller.id)
    owns = owner == who if caller.has("merchant") else sa.false()
    return sa.or_(owns, *(stores.c.members.contains({who: role}) for role in right))


def is_merchant_or_member(
    tx: Transaction, caller: Principal, stores: sa.Table, *, by_subject: bool = False
) -> bool:
    """Whether the routes for stores' teams are for this caller at all. If not, they answer 403."""
    theirs = sa.exists().where(where_may(caller, SEE_STORE, stores, by_subject=by_subject))
    return caller.has("merchant") or tx.execute(sa.select(theirs)).scalar_one()
