"""Whose product is this? From the copy here, or from stores if it is too new to be in it."""

from pydantic import BaseModel

from mallbots_chassis.http.auth import Principal
from mallbots_chassis.http.peer import Peer
from mallbots_chassis.refusal import NotFound
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.tables import PRODUCTS, STORES


class FoundStore(BaseModel):
    owned: bool


class Found(BaseModel):
    stores: list[FoundStore]


class Stores(Peer):
    def must_manage(self, product_id: str, tx: Transaction, caller: Principal) -> None:
        """Staff manage all stock, a merchant their own. Call it first: it may end `tx`."""
        product = PRODUCTS.read_all(tx, [product_id]).get(product_id)
        if product and caller.has("staff"):
            return
        if product and (copy := STORES.read_all(tx, [product.store_id]).get(product.store_id)):
            caller.must_own(copy.owner_id, "product", product_id)
            return
        found = self._ask(tx, "/api/v1/products/lookup", {"ids": [product_id]}, caller, Found)
        if not any(store.owned or caller.has("staff") for store in found.stores):
            raise NotFound("product", product_id)
