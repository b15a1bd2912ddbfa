"""The routes of payouts."""

import sqlalchemy as sa
from fastapi import Response
from pydantic import Field

from mallbots_chassis.http.answers.paging import Page, Paging, matching
from mallbots_chassis.http.answers.spreadsheet import CsvResponse, download
from mallbots_chassis.http.auth import Admin, Caller
from mallbots_chassis.http.models import Body, Id, Name
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Answer, Router
from mallbots_chassis.ids import new_id
from mallbots_chassis.refusal import NotFound
from mallbots_chassis.storage.restore_gate import Work
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.api.listing import page_by_id
from mallbots_ledger.api.payout_views import PayoutView, view_of, views_of
from mallbots_ledger.api.stores import must_own_or_be_admin
from mallbots_ledger.bookkeeping import save_payout
from mallbots_ledger.domain.payout import (
    NothingToPay,
    Payout,
    PayoutChanged,
    Status,
    WrongState,
    pay_out,
)
from mallbots_ledger.paying_out import Stores
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import PAYOUTS, STORES, payouts
from mallbots_mall.money import in_major_units
from mallbots_mall.store_rights import READ_PAYOUTS, may

router = Router("ledger")
# A person may have paid or cancelled one in a restore's lost time, and says so before `resume`.
by_hand_router = Router("ledger", writes_as=Work.CORRECTION)

_PAYEE = "Holder", "Account number", "Bank code"
_COLUMNS = "Date", "Payout", "Store", *_PAYEE, "Amount", "Currency", "Warning"
_NO_DETAILS = "The store has given no bank details."
_CHANGED = "The store's bank account has changed since."


class ExpectedPayout(Body):
    amount: int = Field(strict=True)
    account: str | None = Field(max_length=255, description="Null for the mall's bank.")


class NewPayout(Body):
    store_id: Id
    expected: ExpectedPayout | None = Field(None, description="What the admin was shown.")


class PaidByHand(Body):
    reference: Name = Field(description="The bank's.")


@router.post(
    "/ledger/payouts", status_code=202, responses=refuses(NothingToPay, PayoutChanged, NotFound)
)
def start_payout(
    body: NewPayout,
    admin: Admin,
    tx: Transaction,
    answer: Answer,
    stores: Stores,
    settings: LedgerSettings,
) -> PayoutView:
    """It takes the store's whole balance, so of several at once only the first finds any.

    That includes what is `unsettled`, so its transfer may have to wait for funds.
    """
    account = stores.payout_account_of(STORES.read(tx, body.store_id).id, tx, admin)
    bank_account = None if account else stores.bank_account_of(body.store_id, admin)
    store = STORES.lock(tx, body.store_id)
    payout = pay_out(new_id(), store, account, bank_account, settings.currency, tx.now)
    if body.expected:
        payout.must_be(body.expected.amount, body.expected.account)
    answer.headers["Location"] = f"/api/v1/ledger/payouts/{payout.id}"
    return view_of(tx, save_payout(tx, payout, settings), admin)


@router.get("/ledger/payouts")
def list_payouts(
    caller: Caller,
    tx: Transaction,
    paging: Paging,
    store_id: str | None = None,
    status: Status | None = None,
) -> Page[PayoutView]:
    """Newest first. A store's owner may ask for that store's."""
    must_own_or_be_admin(tx, store_id, caller)
    query = sa.select(payouts.c.id).where(*matching(payouts, store_id=store_id, status=status))

    def views(ids: list[str]) -> list[PayoutView]:
        listed = PAYOUTS.read_all(tx, ids)
        return views_of(tx, [listed[id_] for id_ in ids], caller)

    return page_by_id(tx, paging, query, views, descending=True)


@router.get("/ledger/bank-payouts.csv", response_class=CsvResponse)
def export_bank_payouts(_: Admin, tx: Transaction, settings: LedgerSettings) -> Response:
    """The payouts that wait to be sent from the mall's bank, oldest first, in major units."""
    query = PAYOUTS.select.filter_by(status=Status.PENDING, account=None).order_by(payouts.c.id)
    to_send = [PAYOUTS.parse(row) for row in tx.execute(query)]
    stores = STORES.read_all(tx, {payout.store_id for payout in to_send})

    def row(payout: Payout) -> list[object]:
        store, bank = stores[payout.store_id], payout.bank_account
        payee = (bank.holder, bank.number, bank.bank_code) if bank else (None, None, None)
        amount = in_major_units(payout.amount, payout.currency)
        day = payout.created_at.astimezone(settings.time_zone).date()
        warning = _CHANGED if payout.is_to_an_old_account(store) else None if bank else _NO_DETAILS
        return [day, payout.id, store.seller.name, *payee, amount, payout.currency, warning]

    return download("bank-payouts.csv", _COLUMNS, [map(row, to_send)])


@router.get("/ledger/payouts/{payout_id}")
def get_payout(payout_id: str, caller: Caller, tx: Transaction) -> PayoutView:
    payout = PAYOUTS.read(tx, payout_id)
    store = STORES.read(tx, payout.store_id)
    if not may(caller, READ_PAYOUTS, store):
        raise NotFound("payout", payout_id)
    return view_of(tx, payout, caller)


@by_hand_router.post("/ledger/payouts/{payout_id}/paid", responses=refuses(WrongState))
def mark_paid(
    payout_id: str, body: PaidByHand, admin: Admin, tx: Transaction, settings: LedgerSettings
) -> PayoutView:
    """For a store with no `payout_account`, once the bank has paid it."""
    payout = PAYOUTS.lock(tx, payout_id).by_hand().pay(body.reference)
    return view_of(tx, save_payout(tx, payout, settings), admin)


@by_hand_router.post("/ledger/payouts/{payout_id}/cancel", responses=refuses(WrongState))
def cancel_payout(
    payout_id: str, admin: Admin, tx: Transaction, settings: LedgerSettings
) -> PayoutView:
    """For one that a person was to pay, and has not. Its amount returns to the balance."""
    payout = PAYOUTS.lock(tx, payout_id).by_hand().fail("An admin cancelled it.")
    return view_of(tx, save_payout(tx, payout, settings), admin)
