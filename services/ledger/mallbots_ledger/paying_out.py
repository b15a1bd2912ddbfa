"""Paying stores. The stores service is asked each time, since the copy here may be stale."""

from datetime import timedelta

from pydantic import BaseModel

from mallbots_chassis.calls.owed import OwedCalls
from mallbots_chassis.calls.peer import Peer
from mallbots_chassis.http.auth import Principal
from mallbots_chassis.ids import new_id
from mallbots_chassis.refusal import NotFound, Unavailable
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.bookkeeping import save_payout
from mallbots_ledger.domain.accounts import BankAccount
from mallbots_ledger.domain.payout import DuePayout, pay_out
from mallbots_ledger.queries import unsettled_of
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import DUE_PAYOUTS, STORES, due_payouts


class StoreSettings(BaseModel):
    payout_account: str | None


class BankSettings(BaseModel):
    # Release 0.2.0's stores have none.
    bank_account: BankAccount | None = None


class PublicStore(BaseModel):
    version: int


class Stores(Peer):
    def payout_account_of(self, store_id: str, tx: Transaction, admin: Principal) -> str | None:
        """Call it before changing anything: it ends the transaction."""
        tx.commit()
        path = f"/api/v1/stores/{store_id}/settings"
        if (settings := self._find(path, StoreSettings, admin)) is None:
            raise NotFound("store", store_id)
        return settings.payout_account

    def bank_account_of(self, store_id: str, admin: Principal) -> BankAccount | None:
        path = f"/api/v1/stores/{store_id}/settings"
        return self._request("GET", path, BankSettings, caller=admin).bank_account

    def version_of(self, store_id: str) -> int:
        return self._request("GET", f"/api/v1/stores/{store_id}", PublicStore).version


class PayoutDayCalls(OwedCalls[DuePayout, DuePayout, int]):
    """On a payout day there is no admin's token with which to read a store's account.

    Its version is public, though. So the store is paid once the copy here has that version.
    """

    rows = DUE_PAYOUTS
    kinds = ("payout",)
    about = (due_payouts.c.id.label("store_id"),)
    lease = timedelta(seconds=10)

    def __init__(self, database: Database, stores: Stores, settings: LedgerSettings) -> None:
        super().__init__(database)
        self._stores = stores
        self._settings = settings

    def call(self, request: DuePayout) -> int:
        return self._stores.version_of(request.id)

    def record(self, tx: Transaction, id_: str, answer: int) -> None:
        due, store = DUE_PAYOUTS.lock(tx, id_), STORES.lock(tx, id_)
        if store.version < answer:
            raise Unavailable(f"{store.seller.name} has changed, and its event has yet to come.")
        unsettled = unsettled_of(tx, [store])[store.id]
        if due.due_at and store.balance > unsettled:
            payout = pay_out(
                new_id(),
                store,
                store.payout_account,
                store.bank_account,
                self._settings.currency,
                tx.now,
                unsettled=unsettled,
            )
            save_payout(tx, payout, self._settings)
        DUE_PAYOUTS.save(tx, due.end_call())
