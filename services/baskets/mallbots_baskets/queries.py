"""Reading the catalogue: from the copy here, and from stores for what is too new to be in it."""

from collections.abc import Collection
from dataclasses import replace

from pydantic import BaseModel

from mallbots_baskets.domain import Seller
from mallbots_baskets.pricing import Catalogue, Product, ProductTerms
from mallbots_baskets.settings import BasketsSettings
from mallbots_baskets.tables import PRODUCTS, STORES
from mallbots_chassis.calls.peer import Peer
from mallbots_chassis.http.auth import Principal
from mallbots_chassis.storage.transaction import Transaction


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
    def __init__(self, settings: BasketsSettings) -> None:
        super().__init__("stores", settings.stores_url)
        self._settings = settings

    def catalogue_of(self, ids: Collection[str], tx: Transaction, caller: Principal) -> Catalogue:
        """Call it before changing anything: it may end the transaction."""
        products = PRODUCTS.read_all(tx, ids)
        stores = STORES.read_all(tx, {product.store_id for product in products.values()})
        known = Catalogue(
            products=products,
            stores=stores,
            currency=self._settings.currency,
            weight_tolerance=self._settings.weight_tolerance,
            least_order=self._settings.least_total,
        )
        missing = [id_ for id_ in ids if known.lacks(id_)]
        if not missing:
            return known
        found = self._ask(tx, "/api/v1/products/lookup", {"ids": missing}, caller, Found)
        return replace(
            known,
            products=products | {product.id: product.product() for product in found.products},
            stores=stores | {store.id: store for store in found.stores},
        )
