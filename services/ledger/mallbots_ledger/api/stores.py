"""The routes of a store's account."""

import sqlalchemy as sa
from pydantic import Field

from mallbots_chassis.http.answers.paging import Page, Paging
from mallbots_chassis.http.auth import Admin, Caller, Principal
from mallbots_chassis.http.models import View
from mallbots_chassis.http.router import Router
from mallbots_chassis.mapping import map_to
from mallbots_chassis.refusal import Forbidden
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.api.listing import page_by_id
from mallbots_ledger.domain.accounts import Store, StoreAccount
from mallbots_ledger.domain.payout import Status
from mallbots_ledger.queries import unsettled_of
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import STORES, payouts, postings, stores, sum_of
from mallbots_mall.store_rights import READ_BOOKS, READ_PAYOUTS, may, require

router = Router("ledger")

_UNSENT = sa.select(sum_of(payouts.c.amount))
_UNSENT = _UNSENT.where(payouts.c.store_id == stores.c.id, payouts.c.status == Status.PENDING)
_ACCOUNTS = STORES.select.add_columns(_UNSENT.scalar_subquery().label("unsent"))


def total_of(name: StoreAccount) -> sa.ColumnElement[int]:
    return sum_of(postings.c.amount, postings.c.name == name)


class Figures(View):
    gross: int = Field(description="Sales with their tax, less refunds and lost disputes.")
    commission: int
    held: int = Field(description="For open disputes, and for old orders until the books open.")
    paid_out: int = Field(description="Taken off the balance for payouts, whether sent or not.")


FIGURES = (
    (-total_of(StoreAccount.SALES)).label("gross"),
    total_of(StoreAccount.COMMISSION).label("commission"),
    total_of(StoreAccount.WITHHELD).label("held"),
    total_of(StoreAccount.PAID).label("paid_out"),
)


class AccountView(Figures):
    store_id: str
    name: str
    unsent: int = Field(description="The part of `paid_out` whose payouts are still pending.")
    balance: int = Field(description="What a payout by hand would take. It may be negative.")
    unsettled: int = Field(
        description="The part of `balance` that is still pending at the processor. "
        "A payout day leaves it for the next one."
    )
    currency: str


class OwnAccount(AccountView):
    may_read_payouts: bool = Field(description="And commission invoices. A manager may not.")


class PayableAccount(AccountView):
    payout_account: str | None = Field(description="It follows the store a moment behind.")
    has_bank_account: bool


@router.get("/ledger/stores")
def list_accounts(
    _: Admin, tx: Transaction, paging: Paging, settings: LedgerSettings
) -> Page[PayableAccount]:
    return page_by_id(tx, paging, sa.select(stores.c.id), lambda ids: _accounts(tx, ids, settings))


@router.get("/ledger/stores/{store_id}")
def get_account(
    store_id: str, caller: Caller, tx: Transaction, settings: LedgerSettings
) -> OwnAccount:
    """For its owner and managers. It follows the counter a moment behind."""
    store = readable_store(tx, store_id, caller)
    [account] = _accounts(tx, [store.id], settings)
    # Without its `payout_account`, which a manager may not see.
    return map_to(OwnAccount, account, may_read_payouts=may(caller, READ_PAYOUTS, store))


def readable_store(tx: Transaction, store_id: str, caller: Principal) -> Store:
    store = STORES.read(tx, store_id)
    require(caller, READ_BOOKS, store)
    return store


def must_own_or_be_admin(tx: Transaction, store_id: str | None, caller: Principal) -> None:
    """For a list of one store's payouts or invoices or, with no `store_id`, of all stores'."""
    if store_id:
        require(caller, READ_PAYOUTS, STORES.read(tx, store_id))
    elif not caller.has("admin"):
        raise Forbidden("Name a store of yours, as store_id.")


def _accounts(tx: Transaction, ids: list[str], settings: LedgerSettings) -> list[PayableAccount]:
    rows = tx.execute(_ACCOUNTS.where(stores.c.id.in_(ids)).order_by(stores.c.id)).all()
    found = [STORES.parse(row) for row in rows]
    unsent, unsettled = {row.id: row.unsent for row in rows}, unsettled_of(tx, found)
    return [
        map_to(
            PayableAccount,
            store,
            store_id=store.id,
            name=store.seller.name,
            held=store.withheld,
            unsent=unsent[store.id],
            unsettled=unsettled[store.id],
            has_bank_account=store.bank_account is not None,
            currency=settings.currency,
        )
        for store in found
    ]
