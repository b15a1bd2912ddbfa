"""Bringing a store's products into line with a catalogue's entries."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Literal, NamedTuple

import psycopg
import sqlalchemy as sa

from mallbots_chassis.ids import new_id
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.money import ONCE_IN_WHOLE_UNITS
from mallbots_stores import old_prices, skus
from mallbots_stores.catalogue import export
from mallbots_stores.catalogue.entries import NO_LOOK, Entry, Look
from mallbots_stores.domain import PLAIN, Options, Product, ProductAdded, ProductChange
from mallbots_stores.publishing import (
    append_to_product,
    start_product,
)
from mallbots_stores.tables import PRODUCTS, STORES

Outcome = Literal["created", "updated", "unchanged", "skipped"]

# Written a batch at a time, in one transaction, so that no statement is long or large.
BATCH = 500
# A description is written three times, and many rows may share one, so text has its own limit.
BATCH_CHARACTERS = 500_000
# Another replica's import into the same store holds it for longer than a request would wait.
_OTHER_IMPORT_SECONDS = 50


class Result(NamedTuple):
    entry: Entry
    outcome: Outcome
    # A dry run has none for a new product.
    product_id: str | None
    # The product as it was.
    before: Product | None
    warning: str | None
    # It is new, and has the shelf of a removed product.
    added_again: bool = False


def import_entries(
    tx: Transaction, store_id: str, entries: Sequence[Entry], currency: str, *, dry_run: bool
) -> Iterator[Result]:
    if not dry_run:
        _wait_for_other_imports(tx, store_id)
    zeros = cache(partial(skus.with_leading_zeros, tx, store_id))
    for start in range(0, len(entries), BATCH):
        batch = {entry.sku: entry for entry in entries[start : start + BATCH]}
        known = skus.find(tx, store_id, batch)
        locked = set() if dry_run else _lock_changing(tx, known, batch, currency)
        left_behind = skus.left_behind(tx, store_id, batch.keys() - known.keys())
        characters = 0
        for sku, entry in batch.items():
            product = known.get(sku)
            characters += len(entry.description or (product and product.description) or "")
            characters += sum(map(len, entry.look.images or ()))
            if characters > BATCH_CHARACTERS:
                tx.flush()
                characters = 0
            if product is None:
                twin = zeros().get(sku.lstrip("0")) if sku.isdigit() else None
                yield _add(tx, store_id, entry, currency, twin, left_behind, dry_run=dry_run)
                continue
            changes = _changes(product, entry, currency)
            if product.id in locked:
                old_prices.trust(tx, append_to_product(tx, product, changes))
            outcome: Outcome = "updated" if changes else "unchanged"
            warning = _about_the_price(entry, product)
            if _has_another_unit(entry, product):
                outcome, warning = "skipped", "its unit cannot change: remove the product first"
            yield Result(entry, outcome, product.id, product, warning)
        # Our copies of the products would add up to the whole store.
        PRODUCTS.forget(tx)


def _lock_changing(
    tx: Transaction, known: dict[str, Product], batch: dict[str, Entry], currency: str
) -> set[str]:
    """Returns their ids, and brings `known` up to date."""
    changing = {p.id: sku for sku, p in known.items() if _changes(p, batch[sku], currency)}
    if currency in ONCE_IN_WHOLE_UNITS:
        # A row that repeats an old price vouches for it, so that product is locked too.
        priced = {p.id: sku for sku, p in known.items() if batch[sku].price is not None}
        changing |= {id_: priced[id_] for id_ in old_prices.among(tx, priced)}
    for id_, locked in PRODUCTS.lock_all(tx, changing).items():
        sku = changing[id_]
        # It may have been removed, or given another SKU, before it was locked.
        if locked.removed or locked.sku != known[sku].sku:
            del known[sku]
        else:
            known[sku] = locked
    return set(changing)


def _add(
    tx: Transaction,
    store_id: str,
    entry: Entry,
    currency: str,
    twin: tuple[str, str] | None,
    left_behind: Mapping[tuple[str, str], str],
    *,
    dry_run: bool,
) -> Result:
    """`twin` is the SKU and name of a product whose SKU is this one's with leading zeros."""
    notes = [f"its SKU may be {twin[0]} with the leading zeros lost"] if twin else []
    if entry.name is None or entry.price is None:
        return Result(entry, "skipped", None, None, "; ".join(["no product has this SKU", *notes]))
    if twin and twin[1] == entry.name:
        return Result(entry, "skipped", None, None, f"{notes[0]}, and its name is the same")
    count = entry.stock
    if count is None and entry.is_tracked:
        count = 0
        notes.append("it is tracked but has no count here, so it is not sold until it is counted")
    described = skus.as_seen(entry.sku), entry.name, entry.description or None
    category, images, group, options = _shown(entry.look, None)
    terms = replace(PLAIN, **dict(entry.terms)) if entry.terms else PLAIN
    added = ProductAdded(
        new_id(),
        store_id,
        *described,
        entry.price,
        currency,
        category,
        images,
        group,
        options,
        count,
        terms,
        continues=left_behind.get((skus.as_seen(entry.sku), terms.unit)),
    )
    created = None if dry_run else old_prices.trust(tx, start_product(tx, added))
    warning = "; ".join(filter(None, [*notes, _about_the_price(entry, None)])) or None
    product_id = created.id if created else None
    return Result(entry, "created", product_id, None, warning, added_again=bool(added.continues))


def _about_the_price(entry: Entry, before: Product | None) -> str | None:
    old, new = before.price if before else None, entry.price
    if new is None or new == old:
        return None
    if new == 0:
        return "its price is zero"
    if old and new >= 2 * old:
        return "its price at least doubles"
    return "its price falls by half or more" if old and 2 * new <= old else None


def _changes(product: Product, entry: Entry, currency: str) -> list[ProductChange]:
    is_as_exported = entry.digest is not None and export.is_row_of(product, entry.digest)
    # A price for another unit would be wrong for this one.
    if is_as_exported or _has_another_unit(entry, product):
        return []
    name = entry.name or product.name
    description = product.description if entry.description is None else entry.description or None
    price = (product.price, product.currency) if entry.price is None else (entry.price, currency)
    category, images, group, options = shown = _shown(entry.look, product)
    terms = replace(product.terms, **dict(entry.terms)) if entry.terms else product.terms
    now = product.name, product.description, (product.price, product.currency), product.terms
    # Most rows of a rerun end here, without the cost of building their events.
    if (name, description, price, terms, shown) == (*now, _shown(NO_LOOK, product)):
        return []
    return product.change(
        name=name,
        description=description,
        price=price[0],
        currency=price[1],
        category=category,
        images=images,
        group=group,
        options=options,
        terms=terms,
    )


def _has_another_unit(entry: Entry, product: Product) -> bool:
    return bool(dict(entry.terms).get("unit", product.terms.unit) != product.terms.unit)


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
