"""The routes of a store's team."""

from typing import Annotated, Literal

from fastapi import Path

from mallbots_chassis.http.answers.paging import Page
from mallbots_chassis.http.models import Body, View
from mallbots_chassis.http.router import Router
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.store_rights import CHOOSE_MEMBERS, require
from mallbots_mall.store_roles import Role
from mallbots_stores.access import MerchantOrMember, read_store
from mallbots_stores.publishing import STORE_PUBLISHER
from mallbots_stores.tables import STORES

router = Router("stores")

Subject = Annotated[str, Path(min_length=1, max_length=255, description="A token's `sub`.")]


class Membership(Body):
    role: Literal["manager", "clerk", "till"]


class Member(View):
    subject: str
    role: str


@router.get("/stores/{store_id}/members")
def list_members(store_id: str, caller: MerchantOrMember, tx: Transaction) -> Page[Member]:
    store = read_store(tx, store_id, caller, CHOOSE_MEMBERS)
    members = [Member(subject=who, role=role) for who, role in sorted(store.members.items())]
    return Page(items=members, next_cursor=None)


@router.put("/stores/{store_id}/members/{subject:path}")
def set_member(
    store_id: str, subject: Subject, body: Membership, caller: MerchantOrMember, tx: Transaction
) -> Member:
    """A `manager` does all but this, a `clerk` orders and stock, and a `till` stock and prices."""
    store = STORES.lock(tx, store_id)
    require(caller, CHOOSE_MEMBERS, store.team)
    STORE_PUBLISHER.append(tx, store, store.set_member(subject, Role(body.role)))
    return Member(subject=subject, role=body.role)


@router.delete("/stores/{store_id}/members/{subject:path}", status_code=204)
def remove_member(
    store_id: str, subject: Subject, caller: MerchantOrMember, tx: Transaction
) -> None:
    store = STORES.lock(tx, store_id)
    require(caller, CHOOSE_MEMBERS, store.team)
    STORE_PUBLISHER.append(tx, store, store.set_member(subject, None))
