"""What depot knows of stores, from their events and by asking: teams, locations and products."""

from collections.abc import Sequence
from contextlib import suppress

from pydantic import BaseModel

from mallbots_chassis.calls.peer import Peer
from mallbots_chassis.http.auth import Principal
from mallbots_chassis.mapping import map_to
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.refusal import Forbidden, NotFound, Unavailable
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.picking.lines import NoSubstitute, Offer
from mallbots_depot.tables import PRODUCTS, STORES
from mallbots_mall.store_rights import COUNT_STOCK, is_merchant_or_member, may

handlers = Handlers()
handlers.keep(STORES)

_NOT_A_KEEPER = "This needs the role staff or merchant, or a place in a store's team."


class FoundStore(BaseModel):
    role: str | None


class FoundStores(BaseModel):
    stores: list[FoundStore]


class FoundProduct(BaseModel):
    store_id: str
    name: str
    price: int
    currency: str
    unit: str
    tax_rate: int
    min_age: int | None
    perishable: bool
    on_sale: bool


class FoundProducts(BaseModel):
    products: list[FoundProduct]


class Resolved(BaseModel):
    access: str
    ids: list[str | None]


class Stores(Peer):
    """Each method may commit `tx` to make its call, so use it before you lock or write."""

    def must_manage(self, product_id: str, tx: Transaction, caller: Principal) -> None:
        """Staff manage all stock, and a store's owner and members its own."""
        product = PRODUCTS.read_if_any(tx, product_id)
        copy = STORES.read_if_any(tx, product.store_id) if product else None
        if (product and caller.has("staff")) or (copy and may(caller, COUNT_STOCK, copy)):
            return
        # They may have joined a moment ago. If stores cannot say, the copy's word stands.
        with suppress(*([Unavailable] if copy else [])):
            body = {"ids": [product_id]}
            found = self._ask(tx, "/api/v1/products/lookup", body, caller, FoundStores)
            if any(caller.has("staff") or store.role in COUNT_STOCK for store in found.stores):
                return
        if caller.has("staff") or is_merchant_or_member(tx, caller, STORES.table):
            raise NotFound("product", product_id)
        raise Forbidden(_NOT_A_KEEPER)

    def offer(
        self, product_id: str, quantity: int, currency: str, tx: Transaction, caller: Principal
    ) -> Offer:
        """A substitute as its store sells it now. They are rare, so depot keeps no prices."""
        body = {"ids": [product_id]}
        answer = self._ask(tx, "/api/v1/products/lookup", body, caller, FoundProducts)
        for found in answer.products:
            if found.on_sale and found.currency == currency:
                return map_to(Offer, found, product_id=product_id, quantity=quantity)
        raise NoSubstitute(f"Product {product_id} is not on sale.")

    def ids_of(
        self, store_id: str, skus: Sequence[str], tx: Transaction, caller: Principal
    ) -> list[str | None]:
        """The product that has each SKU. A copy might still name the one that had it before."""
        path = f"/api/v1/stores/{store_id}/skus/lookup"
        resolved = self._ask(tx, path, {"skus": skus}, caller, Resolved)
        if resolved.access == Forbidden.code:
            raise Forbidden(_NOT_A_KEEPER)
        if resolved.access != "granted":
            raise NotFound("store", store_id)
        return resolved.ids
