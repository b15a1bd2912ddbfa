"""The routes with which a store's owner sets up its account at the card processor."""

from datetime import datetime
from typing import Annotated

from fastapi import Path
from pydantic import Field, HttpUrl

from mallbots_chassis.http.auth import Caller
from mallbots_chassis.http.models import Body, View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import KEY_IGNORED, Answer, Router
from mallbots_chassis.refusal import NotFound, TooManyRequests
from mallbots_chassis.storage.restore_gate import Work, doing
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.domain.connected_account import (
    AccountStatus,
    ConnectedAccount,
    ConnectRefused,
    HasPayoutAccount,
    NoOwner,
    Standing,
    id_for,
)
from mallbots_payments.processor import sandbox
from mallbots_payments.processor.client import Processor
from mallbots_payments.processor.priority_lanes import Lane
from mallbots_payments.publishing import ACCOUNT_PUBLISHER
from mallbots_payments.settings import PaymentsSettings
from mallbots_payments.stores import Store, Stores
from mallbots_payments.tables import ACCOUNTS

router = Router("payments")

# It becomes part of an address at stores.
StoreId = Annotated[str, Path(pattern=r"^[A-Za-z0-9_-]{1,100}$")]


class Onboarding(Body):
    return_url: HttpUrl = Field(
        description="Where Stripe sends the owner when they finish or leave, or the link is stale."
    )


class OnboardingLink(View):
    url: str = Field(description="Send the owner there at once. It serves once.")
    expires_at: datetime


class StoreAccountView(View):
    store_id: str
    account: str | None
    status: AccountStatus = Field(
        description="A `ready` one takes transfers. The processor does not know an `unknown` one."
    )
    is_in_use: bool = Field(description="It is the store's `payout_account`.")
    may_set_up: bool = Field(
        description="If not, it has no owner, or an admin gave it this account."
    )
    pays_its_bank: bool = Field(
        description="If not, the processor keeps the store's money until it has what it asks for."
    )


@router.get("/payments/stores/{store_id}/account", responses=refuses(TooManyRequests))
def get_store_account(
    store_id: StoreId,
    caller: Caller,
    tx: Transaction,
    stores: Stores,
    processor: Processor,
    settings: PaymentsSettings,
) -> StoreAccountView:
    """For the store's owner. It is read from the processor each time."""
    store = stores.own_store(store_id, tx, caller)
    settings.account_quota.count(tx, caller)
    return _read(tx, store, processor)


@router.post(
    "/payments/stores/{store_id}/account/onboarding",
    dependencies=[KEY_IGNORED],  # A kept answer would store the link.
    responses=refuses(HasPayoutAccount, NoOwner, ConnectRefused, TooManyRequests),
)
def begin_onboarding(
    store_id: StoreId,
    body: Onboarding,
    caller: Caller,
    tx: Transaction,
    answer: Answer,
    stores: Stores,
    processor: Processor,
    settings: PaymentsSettings,
) -> OnboardingLink:
    """The account is made once. When it can be paid, it becomes the store's `payout_account`."""
    store = stores.own_store(store_id, tx, caller)
    settings.account_quota.count(tx, caller)
    if store.owner is None:
        raise NoOwner("Give the store an owner first.")
    own = _set_up_here(tx, store)
    if own is None and store.payout_account:
        raise HasPayoutAccount("An admin has given this store its account. Ask them to clear it.")
    tx.commit()
    if own is None or _is_gone(processor.connect.standing_of(own.account, Lane.CUSTOMER), store):
        own = _open(tx, store, id_for(store.id, store.owner), processor, in_place_of=own)
    else:
        own = ACCOUNTS.lock(tx, own.id)
    ACCOUNT_PUBLISHER.save(tx, own.ask_again(store.version, tx.now))
    tx.commit()
    url, expires_at = processor.connect.onboarding_link(own.account, str(body.return_url))
    answer.headers["Cache-Control"] = "no-store"
    return OnboardingLink(url=url, expires_at=expires_at)


@router.post("/payments/stores/{store_id}/account/sandbox-onboarding")
def finish_sandbox_onboarding(
    store_id: StoreId,
    caller: Caller,
    tx: Transaction,
    stores: Stores,
    processor: Processor,
    settings: PaymentsSettings,
) -> StoreAccountView:
    """With the card sandbox, this takes the place of Stripe's pages. With Stripe it is a 404."""
    store = stores.own_store(store_id, tx, caller)
    if not sandbox.is_in_use(settings) or (own := _set_up_here(tx, store)) is None:
        raise NotFound("sandbox onboarding", store_id)
    tx.commit()
    sandbox.finish_onboarding(settings, own.account)
    return _read(tx, store, processor)


def _open(
    tx: Transaction,
    store: Store,
    id_: str,
    processor: Processor,
    in_place_of: ConnectedAccount | None,
) -> ConnectedAccount:
    """Of two requests at once, the second takes the first one's account."""
    account = processor.connect.open_account(store.id)
    known = ACCOUNTS.lock_if_any(tx, id_)
    if known and known.account != (in_place_of and in_place_of.account):
        return known
    version = known.version if known else 0
    return ConnectedAccount(id_, store.id, account, store.version, tx.now, version=version)


def _is_gone(standing: Standing, store: Store) -> bool:
    """As after a move from test keys to live ones. Only an admin removes one that is in use."""
    return standing.status is AccountStatus.UNKNOWN and store.payout_account is None


def _set_up_here(tx: Transaction, store: Store) -> ConnectedAccount | None:
    """The store's payout account if we made it or, while it has none, the one its owner began."""
    if store.payout_account is None:
        return ACCOUNTS.read_if_any(tx, id_for(store.id, store.owner)) if store.owner else None
    ours = ACCOUNTS.select.filter_by(store_id=store.id, account=store.payout_account)
    return next(map(ACCOUNTS.parse, tx.execute(ours)), None)


def _read(tx: Transaction, store: Store, processor: Processor) -> StoreAccountView:
    own = _set_up_here(tx, store)
    account, standing = own.account if own else store.payout_account, Standing(AccountStatus.NONE)
    tx.commit()
    if account:
        standing = processor.connect.standing_of(account, Lane.CUSTOMER)
    if own:
        with doing(Work.WRITE):
            ACCOUNT_PUBLISHER.save(tx, ACCOUNTS.lock(tx, own.id).observe(standing, tx.now))
    if _is_gone(standing, store):
        account, standing = None, Standing(AccountStatus.NONE)
    return StoreAccountView(
        store_id=store.id,
        account=account,
        status=standing.status,
        is_in_use=store.payout_account is not None,
        may_set_up=store.owner is not None and (own is not None or account is None),
        pays_its_bank=standing.pays_its_bank,
    )
