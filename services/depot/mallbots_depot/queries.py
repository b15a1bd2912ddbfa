"""What depot asks stores: who may count a product, which has a SKU, and what a substitute is."""

from collections.abc import Sequence
from contextlib import suppress

from pydantic import BaseModel

from mallbots_chassis.calls.peer import Peer
from mallbots_chassis.http.auth import Principal
from mallbots_chassis.refusal import Forbidden, NotFound, Unavailable
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.lines import NoSubstitute, Offer
from mallbots_depot.tables import PRODUCTS, STORES, is_a_member

_NOT_A_KEEPER = "This needs the role staff or merchant, or a place in a store's team."


class FoundStore(BaseModel):
    owned: bool
    # A pod of release 0.1.0 sends none.
    role: str | None = None


class Found(BaseModel):
    stores: list[FoundStore]


class FoundProduct(BaseModel):
    store_id: str
    name: str
    price: int
    currency: str
    # A pod of release 0.1.0 sends none of these.
    unit: str = "each"
    tax_rate: int = 0
    min_age: int | None = None
    perishable: bool = False
    on_sale: bool = True


class FoundProducts(BaseModel):
    products: list[FoundProduct]


class Resolved(BaseModel):
    access: str
    ids: list[str | None]


class Stores(Peer):
    """Call each first: they may end `tx`."""

    def must_manage(self, product_id: str, tx: Transaction, caller: Principal) -> None:
        """Staff manage all stock, and a store's owner and members its own."""
        product = PRODUCTS.read_all(tx, [product_id]).get(product_id)
        copy = STORES.read_all(tx, [product.store_id]).get(product.store_id) if product else None
        if (product and caller.has("staff")) or (copy and copy.is_kept_by(caller)):
            return
        # They may have joined a moment ago. If stores cannot say, the copy's word stands.
        with suppress(*([Unavailable] if copy else [])):
            found = self._ask(tx, "/api/v1/products/lookup", {"ids": [product_id]}, caller, Found)
            for store in found.stores:
                if caller.has("staff") or store.role or (store.owned and caller.has("merchant")):
                    return
        if caller.has("staff", "merchant") or is_a_member(tx, caller.id):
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
                return Offer(
                    product_id=product_id,
                    store_id=found.store_id,
                    name=found.name,
                    quantity=quantity,
                    unit=found.unit,
                    perishable=found.perishable,
                    price=found.price,
                    tax_rate=found.tax_rate,
                    min_age=found.min_age,
                )
        raise NoSubstitute(f"Product {product_id} is not on sale.")

    def ids_of(
        self, store_id: str, skus: Sequence[str], tx: Transaction, caller: Principal
    ) -> list[str | None]:
        """Always from stores, since a SKU that has just moved must not count another product."""
        path = f"/api/v1/stores/{store_id}/skus/lookup"
        resolved = self._ask(tx, path, {"skus": skus}, caller, Resolved)
        if resolved.access == Forbidden.code:
            raise Forbidden(_NOT_A_KEEPER)
        if resolved.access != "granted":
            raise NotFound("store", store_id)
        return resolved.ids
