"""Reading the catalogue: from the copy here, and from stores for what is too new to be in it."""

from collections.abc import Collection

import sqlalchemy as sa
from pydantic import BaseModel, TypeAdapter

from mallbots_chassis.calls.peer import Peer
from mallbots_chassis.http.auth import Principal
from mallbots_chassis.storage.repository import ANY_OF_IDS
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ordering.pricing import Catalogue, Product, ProductTerms, Seller
from mallbots_ordering.tables import PRODUCTS, products, stores

_WITH_THEIR_STORES = (
    PRODUCTS.select.add_columns(sa.func.to_json(stores.table_valued()).label("store"))
    .outerjoin(stores, stores.c.id == products.c.store_id)
    .where(products.c.id == ANY_OF_IDS)
)
_SELLER = TypeAdapter(Seller)


class FoundProduct(BaseModel):
    """A pod of release 0.1.0 sends none of the fields that have defaults."""

    id: str
    store_id: str
    name: str
    price: int
    currency: str
    version: int
    unit: str = "each"
    tax_rate: int = 0
    barcode: str | None = None
    min_age: int | None = None
    perishable: bool = False
    substitutable: bool = True
    on_sale: bool = True

    def product(self) -> Product:
        terms = ProductTerms(
            unit=self.unit,
            tax_rate=self.tax_rate,
            barcode=self.barcode,
            min_age=self.min_age,
            perishable=self.perishable,
            substitutable=self.substitutable,
            on_sale=self.on_sale,
        )
        priced = self.price, self.currency, self.version
        return Product(self.id, self.store_id, self.name, *priced, terms=terms)


class Found(BaseModel):
    products: list[FoundProduct]
    stores: list[Seller]


class Stores(Peer):
    def catalogue_of(self, ids: Collection[str], tx: Transaction, caller: Principal) -> Catalogue:
        """Call it before changing anything: it may end the transaction."""
        known = copied_catalogue(ids, tx)
        missing = [id_ for id_ in ids if known.lacks(id_)]
        if not missing:
            return known
        found = self._ask(tx, "/api/v1/products/lookup", {"ids": missing}, caller, Found)
        return Catalogue(
            {**known.products} | {product.id: product.product() for product in found.products},
            {**known.stores} | {store.id: store for store in found.stores},
        )


def copied_catalogue(ids: Collection[str], tx: Transaction) -> Catalogue:
    rows = tx.execute(_WITH_THEIR_STORES, {"ids": list(ids)}).all()
    return Catalogue(
        {row.id: PRODUCTS.parse(row) for row in rows},
        {row.store_id: _SELLER.validate_python(row.store) for row in rows if row.store},
    )
