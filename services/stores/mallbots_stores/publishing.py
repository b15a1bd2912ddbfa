"""Messages out. Each event is stored, listed in the catalogue and published in one transaction."""

from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.publishing import StreamPublisher
from mallbots_stores.messages import ProductEvent, StoreEvent
from mallbots_stores.products.domain import DEFAULT_TERMS, Product
from mallbots_stores.products.indexing import list_product
from mallbots_stores.tables import PRODUCTS, STORE_LISTINGS, STORES


def _product_event(product: Product) -> ProductEvent:
    terms = None if product.terms == DEFAULT_TERMS else vars(product.terms)
    return map_to(ProductEvent, product, options=dict(product.options), terms=terms)


def _product_event_name(product: Product) -> str:
    if product.removed:
        return "removed"
    return "added" if product.version == 1 else "described"


STORE_PUBLISHER = StreamPublisher(
    STORES,
    event=lambda store: map_to(StoreEvent, store, **store.team._asdict()),
    name=lambda store: "created" if store.version == 1 else "described",
    listing=STORE_LISTINGS.keep,
)
PRODUCT_PUBLISHER = StreamPublisher(
    PRODUCTS, event=_product_event, name=_product_event_name, listing=list_product
)
