"""Reading the catalogue: from the copy here, and from stores for what is too new to be in it."""

from collections.abc import Collection

from pydantic import BaseModel

from mallbots_chassis.http.auth import Principal
from mallbots_chassis.http.peer import Peer
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ordering.pricing import Catalogue, Product, Store
from mallbots_ordering.tables import PRODUCTS, STORES


class Found(BaseModel):
    products: list[Product]
    stores: list[Store]


class Stores(Peer):
    def look_up(self, ids: list[str], caller: Principal) -> Found:
        return self._ask("/api/v1/products/lookup", {"ids": ids}, caller, Found)


def catalogue_of(
    ids: Collection[str], tx: Transaction, owner: Stores, caller: Principal
) -> Catalogue:
    """Call it before changing anything: it may end the transaction."""
    products = PRODUCTS.read_all(tx, ids)
    stores = STORES.read_all(tx, {product.store_id for product in products.values()})
    known = Catalogue(products, stores)
    missing = [id_ for id_ in ids if known.lacks(id_)]
    if not missing:
        return known
    # No connection is held while another service takes its time.
    tx.commit()
    found = owner.look_up(missing, caller)
    return Catalogue(
        products | {product.id: product for product in found.products},
        stores | {store.id: store for store in found.stores},
    )
