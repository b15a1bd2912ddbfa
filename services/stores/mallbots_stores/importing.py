"""Bringing a store's products into line with a catalogue's entries."""

from collections.abc import Iterator, Sequence
from typing import Literal

import psycopg
import sqlalchemy as sa

from mallbots_chassis.ids import new_id
from mallbots_chassis.money import ONCE_IN_WHOLE_UNITS
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.repository import ANY_OF_IDS
from mallbots_chassis.storage.transaction import Transaction
from mallbots_stores import old_prices
from mallbots_stores.catalogue.entries import NO_LOOK, Entry, Look
from mallbots_stores.domain import Options, Product, ProductAdded, ProductChange
from mallbots_stores.publishing import (
    append_to_product,
    start_product,
)
from mallbots_stores.tables import PRODUCT_LISTINGS, PRODUCTS, STORES, products

Outcome = Literal["created", "updated", "unchanged", "skipped"]

# Written a batch at a time, in one transaction, so that no statement is long or large.
BATCH = 500
# A description is written three times, and many rows may share one, so text has its own limit.
BATCH_CHARACTERS = 500_000
# Another replica's import into the same store holds it for longer than a request would wait.
_OTHER_IMPORT_SECONDS = 50

_BY_SKUS = PRODUCT_LISTINGS.select.where(
    products.c.store_id == sa.bindparam("store"), products.c.sku == ANY_OF_IDS, ~products.c.removed
)


def import_entries(
    tx: Transaction, store_id: str, entries: Sequence[Entry], currency: str, *, dry_run: bool
) -> Iterator[tuple[Entry, Outcome, str | None]]:
    """Each entry with its outcome and its product's id, which a dry run cannot give a new one."""
    if not dry_run:
        _wait_for_other_imports(tx, store_id)
    for start in range(0, len(entries), BATCH):
        batch = {entry.sku: entry for entry in entries[start : start + BATCH]}
        rows = tx.execute(_BY_SKUS, {"store": store_id, "ids": list(batch)}).all()
        known = {row.sku: PRODUCT_LISTINGS.parse(row) for row in rows}
        if not dry_run:
            changing = {p.id: sku for sku, p in known.items() if _changes(p, batch[sku], currency)}
            if currency in ONCE_IN_WHOLE_UNITS:
                # A row that repeats an old price vouches for it, so that product is locked too.
                old = old_prices.among(tx, (p.id for p in known.values()))
                changing |= {p.id: sku for sku, p in known.items() if p.id in old}
            for id_, locked in PRODUCTS.lock_all(tx, changing).items():
                known[changing[id_]] = locked
        characters = 0
        for sku, entry in batch.items():
            product = known.get(sku)
            characters += len(entry.description or (product and product.description) or "")
            characters += sum(map(len, entry.look.images or ()))
            if characters > BATCH_CHARACTERS:
                tx.flush()
                characters = 0
            # It may have been removed, or given another SKU, before it was locked.
            if product is None or product.removed or product.sku != sku:
                added = ProductAdded(
                    new_id(),
                    store_id,
                    sku,
                    entry.name,
                    entry.description or None,
                    entry.price,
                    currency,
                    *_shown(entry.look, None),
                )
                created = None if dry_run else old_prices.trust(tx, start_product(tx, added))
                yield entry, "created", created.id if created else None
                continue
            changes = _changes(product, entry, currency)
            if not dry_run and product.id in changing:
                old_prices.trust(tx, append_to_product(tx, product, changes))
            yield entry, "updated" if changes else "unchanged", product.id
        # Our copies of the products would add up to the whole store.
        PRODUCTS.forget(tx)


def _changes(product: Product, entry: Entry, currency: str) -> list[ProductChange]:
    description = product.description if entry.description is None else entry.description or None
    category, images, group, options = shown = _shown(entry.look, product)
    wanted = (entry.name, description, entry.price, currency, shown)
    now = product.name, product.description, product.price, product.currency
    # Most rows of a rerun end here, without the cost of building their events.
    if wanted == (*now, _shown(NO_LOOK, product)):
        return []
    return product.change(
        name=entry.name,
        description=description,
        price=entry.price,
        currency=currency,
        category=category,
        images=images,
        group=group,
        options=options,
    )


def _shown(
    look: Look, product: Product | None
) -> tuple[str | None, tuple[str, ...], str | None, Options]:
    """What the file says, and for the rest what the product has."""
    has = product or NO_LOOK
    return (
        (has.category if look.category is None else look.category) or None,
        (has.images if look.images is None else look.images) or (),
        (has.group if look.group is None else look.group) or None,
        (has.options if look.options is None else look.options) or (),
    )


def _wait_for_other_imports(tx: Transaction, store_id: str) -> None:
    tx.wait_for_locks(_OTHER_IMPORT_SECONDS)
    try:
        STORES.lock(tx, store_id)
    except sa.exc.OperationalError as error:
        if isinstance(error.orig, psycopg.errors.QueryCanceled | psycopg.errors.LockNotAvailable):
            raise Unavailable("Another import into this store is still running.") from error
        raise
