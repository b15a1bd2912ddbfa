"""Asking stores who owns a store, and where it is paid."""

from pydantic import BaseModel

from mallbots_chassis.calls.peer import Peer
from mallbots_chassis.http.auth import Principal
from mallbots_chassis.refusal import Forbidden, NotFound, Unavailable
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.store_rights import KEEP_BANK_ACCOUNT


class Store(BaseModel):
    id: str
    version: int
    # The caller's.
    role: str
    owner: str | None
    payout_account: str | None


class Stores(Peer):
    def __init__(self, url: str | None) -> None:
        super().__init__("stores", url or "")
        self._is_named = url is not None

    def own_store(self, store_id: str, tx: Transaction, caller: Principal) -> Store:
        """For its owner or an admin. Call it before changing anything: it ends the transaction."""
        if not self._is_named:
            raise Unavailable("Payments cannot ask stores, since MALLBOTS_STORES_URL is not set.")
        tx.commit()
        store = self._find(f"/api/v1/stores/{store_id}/settings", Store, caller)
        if store is None:
            raise NotFound("store", store_id)
        if store.role not in KEEP_BANK_ACCOUNT:
            raise Forbidden(f"In this store you are a {store.role}. This needs its owner.")
        return store
