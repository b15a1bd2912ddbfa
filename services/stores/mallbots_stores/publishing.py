"""Messages out. Each event is stored, listed in the catalogue and published in one transaction."""

from collections.abc import Sequence

from mallbots_chassis.storage.transaction import Transaction
from mallbots_stores.domain import (
    PLAIN,
    Product,
    ProductAdded,
    ProductChange,
    Store,
    StoreChange,
    StoreCreated,
    Terms,
)
from mallbots_stores.indexing import list_product
from mallbots_stores.messages import ProductEvent, ProductTerms, StoreEvent
from mallbots_stores.tables import PRODUCTS, STORE_LISTINGS, STORES, member_ids, owner_id


def start_store(tx: Transaction, created: StoreCreated) -> Store:
    return _announce_store(tx, STORES.start(tx, created), created)


def append_to_store(tx: Transaction, store: Store, events: Sequence[StoreChange]) -> Store:
    for event in events:
        store = _announce_store(tx, STORES.append(tx, store, [event]), event)
    return store


def start_product(tx: Transaction, added: ProductAdded) -> Product:
    return _announce_product(tx, PRODUCTS.start(tx, added), added)


def append_to_product(
    tx: Transaction, product: Product, events: Sequence[ProductChange]
) -> Product:
    for event in events:
        product = _announce_product(tx, PRODUCTS.append(tx, product, [event]), event)
    return product


def _announce_store(tx: Transaction, store: Store, event: StoreChange) -> Store:
    STORE_LISTINGS.keep(tx, store)
    tx.publish(store_event(store), STORES.name_of(event))
    return store


def _announce_product(tx: Transaction, product: Product, event: ProductChange) -> Product:
    list_product(tx, product)
    tx.publish(product_event(product), PRODUCTS.name_of(event))
    return product


def store_event(store: Store) -> StoreEvent:
    return StoreEvent(
        id=store.id,
        name=store.name,
        location=store.location,
        owner_id=owner_id(store),
        participating=store.participating,
        version=store.version,
        email=store.email,
        members=member_ids(store),
        legal_name=store.legal_name,
        address=store.address,
        tax_number=store.tax_number,
        payout_account=store.payout_account,
        commissions=store.commissions,
    )


def product_event(product: Product) -> ProductEvent:
    return ProductEvent(
        id=product.id,
        store_id=product.store_id,
        sku=product.sku,
        name=product.name,
        description=product.description,
        price=product.price,
        currency=product.currency,
        removed=product.removed,
        version=product.version,
        category=product.category,
        images=product.images,
        group=product.group,
        options=dict(product.options),
        first_count=product.first_count,
        continues=product.continues,
        terms=None if product.terms == PLAIN else _published(product.terms),
    )


def _published(terms: Terms) -> ProductTerms:
    return ProductTerms(
        unit=terms.unit,
        tax_rate=terms.tax_rate,
        barcode=terms.barcode,
        min_age=terms.min_age,
        perishable=terms.perishable,
        substitutable=terms.substitutable,
        on_sale=terms.on_sale,
    )
