"""A service's own copy of the catalogue, fed by the events of stores.

A product that is too new to be in the copy is asked of stores over HTTP. So orders of known goods
are taken while stores is down, and a product can be ordered as soon as it is added.
"""

from collections.abc import Collection
from typing import Annotated

import sqlalchemy as sa
from pydantic import BaseModel, BeforeValidator, TypeAdapter

from mallbots_chassis.calls.peer import Peer
from mallbots_chassis.http.auth import Principal
from mallbots_chassis.mapping import map_to
from mallbots_chassis.messages import Event
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.storage.columns import required, table_of
from mallbots_chassis.storage.prepared import Prepared, any_of
from mallbots_chassis.storage.rows import Copies
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.catalogue import Catalogue, Product, ProductTerms, Store
from mallbots_mall.pricing import PriceList
from mallbots_mall.settings import TakingOrders

_STORE = TypeAdapter(Store)


class ProductChanged(Event):
    topic = "mallbots.stores.events"
    type = "mallbots.product.*.v1"

    store_id: str
    name: str
    price: int
    currency: str
    removed: bool
    version: int
    # Null or left out, for the default terms.
    terms: Annotated[ProductTerms, BeforeValidator(lambda terms: terms or {})] = ProductTerms()


class StoreChanged(Event):
    topic = "mallbots.stores.events"
    type = "mallbots.store.*.v1"

    name: str
    location: str
    participating: bool
    version: int


class CatalogueCopy:
    """Adds the tables `products` and `stores` to a service's `metadata`, and reads them."""

    def __init__(self, metadata: sa.MetaData) -> None:
        products = table_of(Product, "products", metadata, required("terms", sa.JSON))
        stores = table_of(Store, "stores", metadata)
        self._products = Copies("product", Product, products)
        self._stores = Copies("store", Store, stores)
        self._products_with_stores = Prepared(
            self._products.select.add_columns(sa.func.to_json(stores.table_valued()).label("store"))
            .outerjoin(stores, stores.c.id == products.c.store_id)
            .where(products.c.id == any_of("ids")),
            only_reads=True,
        )

    def follow_stores(self, handlers: Handlers) -> None:
        """Add the handlers that keep the copy up to date."""

        @handlers.on
        def copy_product(event: ProductChanged, tx: Transaction) -> None:
            self._products.keep(tx, event)

        @handlers.on
        def copy_store(event: StoreChanged, tx: Transaction) -> None:
            self._stores.keep(tx, event)

    def read(self, tx: Transaction, product_ids: Collection[str]) -> Catalogue:
        """Those of the products that the copy has, and their stores, in one query."""
        ids = list(product_ids)
        self._products.flush_before_reading(tx, ids)
        self._stores.flush_before_reading(tx)
        rows = tx.fetch(self._products_with_stores, ids=ids) if ids else []
        stores = {row.store_id: row.store for row in rows if row.store}
        return Catalogue(
            {row.id: self._products.parse(row) for row in rows},
            {id_: _STORE.validate_python(store) for id_, store in stores.items()},
        )


class FoundProduct(BaseModel):
    """A product as stores answers a lookup, with its terms among its other fields."""

    id: str
    store_id: str
    name: str
    price: int
    currency: str
    version: int
    unit: str
    tax_rate: int
    barcode: str | None
    min_age: int | None
    perishable: bool
    substitutable: bool
    on_sale: bool

    def product(self) -> Product:
        return map_to(Product, self, removed=False, terms=map_to(ProductTerms, self))


class Found(BaseModel):
    products: list[FoundProduct]
    stores: list[Store]


class Stores(Peer):
    def __init__(self, copy: CatalogueCopy, settings: TakingOrders) -> None:
        super().__init__("stores", settings.stores_url)
        self._copy = copy
        self._settings = settings

    def price_list(self, ids: Collection[str], tx: Transaction, caller: Principal) -> PriceList:
        """Today's prices of these products. Call it before any change: asking stores commits."""
        catalogue, settings = self._copy.read(tx, ids), self._settings
        if missing := [id_ for id_ in ids if catalogue.lacks(id_)]:
            found = self._ask(tx, "/api/v1/products/lookup", {"ids": missing}, caller, Found)
            catalogue = Catalogue(
                {**catalogue.products, **{each.id: each.product() for each in found.products}},
                {**catalogue.stores, **{store.id: store for store in found.stores}},
            )
        return PriceList(
            catalogue,
            currency=settings.currency,
            weight_tolerance=settings.weight_tolerance,
            least_order=settings.least_total,
        )
