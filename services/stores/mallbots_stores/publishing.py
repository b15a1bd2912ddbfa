"""Messages out. Each event is stored, listed in the catalogue and published in one transaction."""

from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.publishing import StreamPublisher
from mallbots_chassis.storage.transaction import Transaction
from mallbots_stores.messages import ProductEvent, StoreEvent
from mallbots_stores.products.domain import DEFAULT_TERMS, Product, ProductChange
from mallbots_stores.products.indexing import list_product
from mallbots_stores.stores.domain import Store, StoreChange
from mallbots_stores.tables import PRODUCTS, STORE_LISTINGS, STORES


class _StorePublisher(StreamPublisher[Store, StoreChange]):
    def publish_change(self, tx: Transaction, state: Store, change: StoreChange) -> None:
        STORE_LISTINGS.keep(tx, state)
        super().publish_change(tx, state, change)


class _ProductPublisher(StreamPublisher[Product, ProductChange]):
    def publish_change(self, tx: Transaction, state: Product, change: ProductChange) -> None:
        list_product(tx, state)
        super().publish_change(tx, state, change)


def _product_event(product: Product) -> ProductEvent:
    terms = None if product.terms == DEFAULT_TERMS else vars(product.terms)
    return map_to(ProductEvent, product, options=dict(product.options), terms=terms)


def _product_event_name(product: Product) -> str:
    if product.removed:
        return "removed"
    return "added" if product.version == 1 else "described"


STORE_PUBLISHER = _StorePublisher(
    STORES,
    event=lambda store: map_to(StoreEvent, store, **store.team._asdict()),
    name=lambda store: "created" if store.version == 1 else "described",
)
PRODUCT_PUBLISHER = _ProductPublisher(PRODUCTS, event=_product_event, name=_product_event_name)
