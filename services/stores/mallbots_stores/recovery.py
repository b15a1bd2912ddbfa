"""After a restore. Stores and products come back as they last stood, but not how they got there.

The other services keep a copy's highest version, so a stream is filled up to the published one
with events that change nothing.
"""

from mallbots_chassis.ids import id_of
from mallbots_chassis.mapping import map_to
from mallbots_chassis.restore.recovery import Recovery, tell_a_person
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.store_roles import Role
from mallbots_stores.messages import ProductEvent, StoreEvent
from mallbots_stores.products.domain import DEFAULT_TERMS, Product, ProductAdded, ProductDescribed
from mallbots_stores.products.indexing import list_product
from mallbots_stores.publishing import PRODUCT_PUBLISHER, STORE_PUBLISHER
from mallbots_stores.stores.domain import HistoryGap, Store, StoreCreated, StoreDescribed
from mallbots_stores.tables import HISTORY_GAPS, PRODUCTS, STORE_LISTINGS, STORES

recovery = Recovery()


@recovery.take_back(STORE_PUBLISHER)
def take_back_store(event: StoreEvent, known: Store | None, tx: Transaction) -> None:
    """An event names people by id, so an owner or a member who is not in the backup is lost."""
    store = known or STORES.start(tx, map_to(StoreCreated, event, owner=None))
    owner = store.owner if store.team.owner_id == event.owner_id else None
    if event.owner_id and not owner:
        tell_a_person(tx, f"store {event.id}", f"The owner of {event.name} is lost. Set it again.")
    if event.members.keys() - store.team.members.keys():
        lost = f"Members of {event.name} are lost. Add them."
        tell_a_person(tx, f"team of store {event.id}", lost)

    changes = store.change(**vars(map_to(Store, event, owner=owner, members={})))
    changes += event.commissions[len(store.commissions) :]
    for subject in store.members:
        role = event.members.get(id_of(subject))
        changes += store.set_member(subject, Role(role) if role else None)
    padding = [map_to(StoreDescribed, event)] * (event.version - store.version - len(changes))
    STORE_LISTINGS.keep(tx, STORES.append(tx, store, [*changes, *padding]))
    HISTORY_GAPS.save(tx, HistoryGap(event.id, ends_at_version=event.version))


@recovery.take_back(PRODUCT_PUBLISHER)
def take_back_product(event: ProductEvent, known: Product | None, tx: Transaction) -> None:
    terms = vars(event.terms or DEFAULT_TERMS)
    added = map_to(ProductAdded, event, options=event.options.items(), terms=terms)
    product = known or PRODUCTS.start(tx, added)
    changes = product.change(**vars(added))
    removal = product.remove() if event.removed else []
    lacking = event.version - product.version - len(changes) - len(removal)
    padding = [map_to(ProductDescribed, event)] * lacking
    list_product(tx, PRODUCTS.append(tx, product, [*changes, *padding, *removal]))
