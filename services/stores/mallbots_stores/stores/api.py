"""The routes of stores. Anyone may read; a store's owner and managers may change it."""

from typing import Annotated, Any

import sqlalchemy as sa
from fastapi import Query
from pydantic import AfterValidator, EmailStr, Field, StrictBool

from mallbots_chassis.http.answers.event_history import StoredEvent, history_of
from mallbots_chassis.http.answers.paging import Page, Paging, matching
from mallbots_chassis.http.auth import Admin, Caller, Principal
from mallbots_chassis.http.etags import IfMatch, require_match
from mallbots_chassis.http.idempotency import Attempt, KeyRequired
from mallbots_chassis.http.models import UNCHANGED, Body, Name, Tagged, TokenSubject, View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Answer, Router
from mallbots_chassis.ids import new_id
from mallbots_chassis.mapping import map_to
from mallbots_chassis.refusal import Forbidden
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.barcodes import is_a_layout
from mallbots_mall.money import WHOLE
from mallbots_mall.store_rights import KEEP_BANK_ACCOUNT, MANAGE, SEE_STORE, may, require, role_of
from mallbots_stores.access import MerchantOrMember, read_store, stores_of
from mallbots_stores.publishing import STORE_PUBLISHER
from mallbots_stores.stores.bank_accounts import NewBankAccount
from mallbots_stores.stores.domain import BankAccount, Store, StoreCreated
from mallbots_stores.tables import STORE_LISTINGS, STORES, stores

router = Router("stores")


def _one_layout_for_each_prefix(layouts: tuple[str, ...]) -> tuple[str, ...]:
    if not all(map(is_a_layout, layouts)):
        raise ValueError("a layout has a character for each of 13 digits, such as 21IIIIIWWWWWC")
    if len({layout[:2] for layout in layouts}) < len(layouts):
        raise ValueError("two layouts have the same prefix")
    return layouts


Email = Annotated[EmailStr, Field(description="Where it is told of its orders. It is not public.")]
Address = Annotated[Name, Field(description="On one line.")]
CommissionRate = Annotated[int, Field(strict=True, ge=0, le=WHOLE, description="1250 is 12.5%.")]
PayoutAccount = Annotated[
    str,
    Field(
        pattern=r"^acct_[A-Za-z0-9_]{1,100}$", description="At Stripe.", examples=["acct_1032D82e"]
    ),
]
ScaleLayouts = Annotated[
    tuple[str, ...],
    Field(
        max_length=11,
        description="How its scale's labels are read, by prefix. I is the item number, V a "
        "verifier, W grams, D tens of grams, P a price, X is not read, and C is the check digit.",
        examples=[["21IIIIIWWWWWC"]],
    ),
    AfterValidator(_one_layout_for_each_prefix),
]
_FOR_AN_ADMIN = "owner", "commission_rate", "payout_account"


class NewStore(Body):
    name: Name
    location: Name
    owner: TokenSubject | None = None
    participating: StrictBool = True
    email: Email | None = None
    legal_name: Name | None = None
    address: Address | None = None
    tax_number: Name | None = None
    commission_rate: CommissionRate = 0
    payout_account: PayoutAccount | None = None
    bank_account: NewBankAccount | None = None
    scale_layouts: ScaleLayouts = ()


class StoreChanges(Body):
    name: Name = UNCHANGED
    location: Name = UNCHANGED
    owner: TokenSubject | None = UNCHANGED
    participating: StrictBool = UNCHANGED
    email: Email | None = UNCHANGED
    legal_name: Name | None = UNCHANGED
    address: Address | None = UNCHANGED
    tax_number: Name | None = UNCHANGED
    commission_rate: CommissionRate = UNCHANGED
    payout_account: PayoutAccount | None = UNCHANGED
    bank_account: NewBankAccount | None = UNCHANGED
    scale_layouts: ScaleLayouts = UNCHANGED


class StoreView(Tagged):
    id: str
    name: str
    location: str
    participating: bool
    legal_name: str | None
    address: str | None
    tax_number: str | None


class OwnStore(StoreView):
    role: str = Field(description="The caller's: owner, manager, clerk or till.")
    owner: str | None
    email: str | None
    commission_rate: int | None = Field(description="Null for a clerk or a till.")
    payout_account: str | None = Field(description="Null for them too.")
    bank_account: BankAccount | None = Field(description="Null for all but its owner and admins.")
    scale_layouts: list[str]

    @staticmethod
    def of(store: Store, caller: Principal) -> "OwnStore":
        role = role_of(caller, store.team)
        hidden = {} if role in MANAGE else {"commission_rate": None, "payout_account": None}
        if role not in KEEP_BANK_ACCOUNT:
            hidden["bank_account"] = None
        return map_to(OwnStore, store, role=role, **hidden)


class StoreAccess(View):
    has_store: bool = Field(description="A store names the caller as its owner or as a member.")
    needs_role: bool = Field(description="One names them as owner, and they are not a `merchant`.")


@router.post("/stores", status_code=201, responses=refuses(KeyRequired))
def create_store(
    body: NewStore, _: Admin, tx: Transaction, answer: Answer, attempt: Attempt
) -> StoreView:
    """A second store of one name at one location needs an Idempotency-Key."""
    alike = sa.select(stores.c.id).filter_by(name=body.name, location=body.location)
    attempt.require_key_if_alike("store", body.name, lambda: tx.execute(alike).scalar())
    store = STORE_PUBLISHER.start(tx, map_to(StoreCreated, body, id=new_id()))
    details = _as_fields_of_a_store(body.model_dump())
    commission = store.set_commission(details.pop("commission_rate"), tx.now)
    store = STORE_PUBLISHER.append(tx, store, commission + store.change(**details))
    answer.headers["Location"] = f"/api/v1/stores/{store.id}"
    return StoreView.model_validate(store)


@router.get("/stores")
def list_stores(
    tx: Transaction, paging: Paging, participating: bool | None = None
) -> Page[StoreView]:
    query = STORE_LISTINGS.select.where(*matching(stores, participating=participating))
    return paging.of(tx, query, StoreView.model_validate, by=[stores.c.id])


@router.get("/stores/access")
def get_store_access(caller: Caller, tx: Transaction) -> StoreAccess:
    """For any token, since a token does not say whether its holder is in a store's team."""
    owns = sa.exists().where(stores.c.owner == caller.subject)
    is_member = sa.exists().where(stores.c.members.has_key(caller.subject))
    found = tx.execute(sa.select(owns.label("owns"), is_member.label("is_member"))).one()
    needs_role = found.owns and not caller.has("merchant")
    return StoreAccess(has_store=found.owns or found.is_member, needs_role=needs_role)


@router.get("/stores/mine")
def list_own_stores(
    caller: MerchantOrMember,
    tx: Transaction,
    paging: Paging,
    q: Annotated[str, Query(max_length=200, description="Part of a name.")] = "",
) -> Page[OwnStore]:
    """Those that the caller owns or is a member of."""
    is_named = stores.c.name.icontains(q, autoescape=True)
    query = STORE_LISTINGS.select.where(is_named, stores_of(caller))
    return paging.of(
        tx, query, lambda row: OwnStore.of(STORE_LISTINGS.parse(row), caller), by=[stores.c.id]
    )


@router.get("/stores/{store_id}/settings")
def get_own_store(store_id: str, caller: MerchantOrMember, tx: Transaction) -> OwnStore:
    """With what only its team may see."""
    return OwnStore.of(read_store(tx, store_id, caller, SEE_STORE), caller)


@router.get("/stores/{store_id}")
def get_store(store_id: str, tx: Transaction) -> StoreView:
    return StoreView.model_validate(STORE_LISTINGS.read(tx, store_id))


@router.patch("/stores/{store_id}")
def change_store(
    store_id: str,
    body: StoreChanges,
    caller: MerchantOrMember,
    tx: Transaction,
    if_match: IfMatch = None,
) -> StoreView:
    """A change of `owner` clears the last owner's team, accounts, email, legal details and scale.

    Send the new owner's with it. A value that only repeats the last owner's is cleared too.
    """
    store = STORES.lock(tx, store_id)
    require(caller, MANAGE, store.team)
    changes = _as_fields_of_a_store(body.given())
    if "bank_account" in changes:
        require(caller, KEEP_BANK_ACCOUNT, store.team)
    for name in () if caller.has("admin") else _FOR_AN_ADMIN:
        if name in changes and changes[name] != getattr(store, name):
            raise Forbidden(f"Only an admin may change a store's {name}.")
    require_match(if_match, store.version)
    commission = store.set_commission(changes.pop("commission_rate", store.commission_rate), tx.now)
    owner = changes.get("owner", store.owner)
    as_left = _as_left_for(tx, store_id, owner) if owner != store.owner else None
    events = store.change_owner(as_left, **changes) if as_left else store.change(**changes)
    return StoreView.model_validate(STORE_PUBLISHER.append(tx, store, commission + events))


@router.get("/stores/{store_id}/history")
def get_store_history(
    store_id: str, caller: MerchantOrMember, tx: Transaction, paging: Paging
) -> Page[StoredEvent]:
    """What happened under an earlier owner is shown only to an admin.

    A manager sees that the bank account changed, with no `data`.
    """
    store = read_store(tx, store_id, caller, MANAGE)
    as_left = None if caller.has("admin") else _as_left_for(tx, store_id, store.owner)
    page = history_of(tx, STORES, store_id, paging, after_version=as_left.version if as_left else 0)
    if not may(caller, KEEP_BANK_ACCOUNT, store.team):
        for event in page.items:
            event.data.pop("bank_account", None)
    return page


def _as_fields_of_a_store(values: dict[str, Any]) -> dict[str, Any]:
    """A body's values, with a bank account of the type that a store keeps."""
    if account := values.get("bank_account"):
        return values | {"bank_account": BankAccount(**account)}
    return values


def _as_left_for(tx: Transaction, store_id: str, owner: str | None) -> Store | None:
    """The store at its last version under anyone but `owner`. None if nobody else has owned it."""
    versions = STORES.states_of_changed(tx, {store_id: 0})[store_id]
    return next((each for each in reversed(versions) if each.owner not in (None, owner)), None)
