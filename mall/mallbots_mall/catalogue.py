"""Products and stores, as the services that sell them need to know them."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class ProductTerms:
    unit: str = "each"
    tax_rate: int = 0
    barcode: str | None = None
    min_age: int | None = None
    perishable: bool = False
    substitutable: bool = True
    on_sale: bool = True


@dataclass(frozen=True)
class Product:
    id: str
    store_id: str
    name: str
    price: int
    currency: str
    version: int
    removed: bool
    terms: ProductTerms

    def is_on_sale_in(self, currency: str) -> bool:
        return self.terms.on_sale and not self.removed and self.currency == currency


@dataclass(frozen=True)
class Store:
    id: str
    name: str
    location: str
    participating: bool
    version: int


@dataclass(frozen=True)
class Catalogue:
    """The part of the catalogue that one basket or order needs, by id."""

    products: Mapping[str, Product]
    stores: Mapping[str, Store]

    def lacks(self, product_id: str) -> bool:
        """True if the product is unknown, or its store is: their events arrive in any order."""
        product = self.products.get(product_id)
        return product is None or product.store_id not in self.stores
