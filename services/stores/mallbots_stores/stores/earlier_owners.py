"""Looking back to a store's earlier owners."""

import sqlalchemy as sa

from mallbots_chassis.storage.transaction import Transaction
from mallbots_stores.stores.domain import Store, evolve_store
from mallbots_stores.tables import STORES


def as_left_for(tx: Transaction, store_id: str, owner: str | None) -> Store | None:
    """The store at its last version under anyone but `owner`. None if nobody else has owned it."""
    events = STORES.events
    history = sa.select(events).where(events.c.stream_id == store_id).order_by(events.c.version)
    store, as_left = None, None
    for row in tx.execute(history):
        store = evolve_store(store, STORES.event_in(row))
        if store.owner not in (None, owner):
            as_left = store
    return as_left
