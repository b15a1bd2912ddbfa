"""After a restore. Stores and products come back as they last stood, but not how they got there.

The other services keep a copy's highest version, so a stream is filled up to the published one
with events that change nothing.
"""

from mallbots_chassis.ids import id_of
from mallbots_chassis.restore.recovery import Recovery, tell_a_person
from mallbots_chassis.storage.transaction import Transaction
from mallbots_stores.domain import (
    Product,
    ProductAdded,
    ProductDescribed,
    Role,
    Store,
    StoreCreated,
    StoreDescribed,
    Terms,
)
from mallbots_stores.indexing import list_product
from mallbots_stores.messages import ProductEvent, StoreEvent
from mallbots_stores.old_prices import trust
from mallbots_stores.publishing import product_event, store_event
from mallbots_stores.tables import PRODUCTS, STORE_LISTINGS, STORES, member_ids, owner_id

recovery = Recovery()


def publish_store(tx: Transaction, store: Store) -> None:
    tx.publish(store_event(store), "created" if store.version == 1 else "described")


@recovery.take_back(STORES, publish_store)
def take_back_store(event: StoreEvent, known: Store | None, tx: Transaction) -> None:
    """An event names people by a digest, from which a new one's subject cannot be had."""
    name, location, participating = event.name, event.location, event.participating
    store = known or STORES.start(tx, StoreCreated(event.id, name, location, None, participating))
    owner = store.owner if owner_id(store) == event.owner_id else None
    if event.owner_id and not owner:
        tell_a_person(tx, f"store {event.id}", f"The owner of {name} is lost. Set it again.")
    changes = store.change(
        name=name, location=location, owner=owner, participating=participating, email=event.email
    )
    changes += store.change(
        legal_name=event.legal_name,
        address=event.address,
        tax_number=event.tax_number,
        payout_account=event.payout_account,
    )
    changes += event.commissions[len(store.commissions) :]
    for subject in store.members:
        role = event.members.get(id_of(subject))
        changes += store.set_member(subject, Role(role) if role else None)
    if event.members.keys() - member_ids(store).keys():
        tell_a_person(tx, f"team of store {event.id}", f"Members of {name} are lost. Add them.")
    changes += [StoreDescribed(name, location)] * (event.version - store.version - len(changes))
    STORE_LISTINGS.keep(tx, STORES.append(tx, store, changes))


def publish_product(tx: Transaction, product: Product) -> None:
    name = "added" if product.version == 1 else "described"
    tx.publish(product_event(product), "removed" if product.removed else name)


@recovery.take_back(PRODUCTS, publish_product)
def take_back_product(event: ProductEvent, known: Product | None, tx: Transaction) -> None:
    described, price = (event.sku, event.name, event.description), (event.price, event.currency)
    options = tuple(event.options.items())
    terms = Terms(**event.terms.model_dump()) if event.terms else Terms()
    product = known or PRODUCTS.start(
        tx,
        ProductAdded(
            event.id,
            event.store_id,
            *described,
            *price,
            event.category,
            event.images,
            event.group,
            options,
            event.first_count,
            terms,
            continues=event.continues,
        ),
    )
    changes = product.change(
        sku=event.sku,
        name=event.name,
        description=event.description,
        price=event.price,
        currency=event.currency,
        category=event.category,
        images=event.images,
        group=event.group,
        options=options,
        terms=terms,
    )
    ending = product.remove() if event.removed else []
    lacking = event.version - product.version - len(changes) - len(ending)
    product = PRODUCTS.append(
        tx, product, changes + [ProductDescribed(*described)] * lacking + ending
    )
    list_product(tx, product)
    if known is None or (known.price, known.currency) != price:
        trust(tx, product)
