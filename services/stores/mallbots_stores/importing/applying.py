"""Bringing a store's products into line with a catalogue's entries."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from mallbots_chassis.ids import new_id
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.errors import LOCK_TIMEOUT, STATEMENT_TIMEOUT, sqlstate
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.catalogue import ProductTerms
from mallbots_stores.importing import export
from mallbots_stores.importing.entries import Entry
from mallbots_stores.products import skus
from mallbots_stores.products.domain import (
    DEFAULT_TERMS,
    Product,
    ProductAdded,
    ProductChange,
    normal_sku,
)
from mallbots_stores.publishing import PRODUCT_PUBLISHER
from mallbots_stores.tables import PRODUCTS, STORES

Outcome = Literal["created", "updated", "unchanged", "skipped"]

# Written a batch at a time, in one transaction, so that no statement is long or large.
BATCH = 500
# A description goes to the event, the listing and the outbox, and many rows may share one.
# So a batch is also written whenever it holds this much text.
BATCH_CHARACTERS = 500_000
# Another replica's import into the same store locks it for longer than a request would wait.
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
    with_zeros = cache(partial(skus.with_leading_zeros, tx, store_id))
    for start in range(0, len(entries), BATCH):
        batch = {entry.sku: entry for entry in entries[start : start + BATCH]}
        known = skus.find(tx, store_id, batch)
        if not dry_run:
            _lock_changing(tx, known, batch, currency)
        predecessors = skus.predecessors(tx, store_id, batch.keys() - known.keys())
        characters = 0
        for sku, entry in batch.items():
            product = known.get(sku)
            characters += len(entry.description or (product and product.description) or "")
            characters += sum(map(len, entry.presentation.images or ()))
            if characters > BATCH_CHARACTERS:
                tx.flush()
                characters = 0
            if product is None:
                twin = with_zeros().get(sku.lstrip("0")) if sku.isdigit() else None
                yield _add(tx, store_id, entry, currency, twin, predecessors, dry_run=dry_run)
                continue
            changes = _changes(product, entry, currency)
            if not dry_run:
                PRODUCT_PUBLISHER.append(tx, product, changes)
            outcome: Outcome = "updated" if changes else "unchanged"
            warning = _price_warning(entry, product)
            if _has_another_unit(entry, product):
                outcome, warning = "skipped", "its unit cannot change: remove the product first"
            yield Result(entry, outcome, product.id, product, warning)
        # Or the transaction would come to keep every product of the store in memory.
        PRODUCTS.forget(tx)


def _lock_changing(
    tx: Transaction, known: dict[str, Product], batch: dict[str, Entry], currency: str
) -> None:
    """Lock the products that the batch would change, and bring `known` up to date with them."""
    changing = {p.id: sku for sku, p in known.items() if _changes(p, batch[sku], currency)}
    for id_, locked in PRODUCTS.lock_all(tx, changing).items():
        sku = changing[id_]
        # It may have been removed, or given another SKU, before it was locked.
        if locked.removed or locked.sku != known[sku].sku:
            del known[sku]
        else:
            known[sku] = locked


def _add(
    tx: Transaction,
    store_id: str,
    entry: Entry,
    currency: str,
    twin: tuple[str, str] | None,
    predecessors: Mapping[tuple[str, str], str],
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
    sku, stated = normal_sku(entry.sku), _stated_fields(entry, currency, DEFAULT_TERMS)
    continues = predecessors.get((sku, stated["terms"].unit))
    added = ProductAdded(
        id=new_id(), store_id=store_id, sku=sku, first_count=count, continues=continues, **stated
    )
    product_id = None if dry_run else PRODUCT_PUBLISHER.start(tx, added).id
    warning = "; ".join(filter(None, [*notes, _price_warning(entry, None)])) or None
    return Result(entry, "created", product_id, None, warning, added_again=bool(continues))


def _price_warning(entry: Entry, before: Product | None) -> str | None:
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
    stated = _stated_fields(entry, currency, product.terms)
    # Most rows of a rerun end here, without the cost of building their events.
    return [] if stated.items() <= vars(product).items() else product.change(**stated)


def _stated_fields(entry: Entry, currency: str, terms_before: ProductTerms) -> dict[str, Any]:
    """The fields of a product for which the entry has a value. A blank cell clears its field."""
    fields = entry.presentation._asdict() | {
        "name": entry.name,
        "description": entry.description,
        "price": entry.price,
        "currency": None if entry.price is None else currency,
        "terms": replace(terms_before, **dict(entry.terms)) if entry.terms else terms_before,
    }
    return {name: None if v == "" else v for name, v in fields.items() if v is not None}


def _has_another_unit(entry: Entry, product: Product) -> bool:
    return bool(dict(entry.terms).get("unit", product.terms.unit) != product.terms.unit)


def _wait_for_other_imports(tx: Transaction, store_id: str) -> None:
    tx.wait_for_locks(_OTHER_IMPORT_SECONDS)
    try:
        STORES.lock(tx, store_id)
    except sa.exc.OperationalError as error:
        if sqlstate(error) in (STATEMENT_TIMEOUT, LOCK_TIMEOUT):
            raise Unavailable("Another import into this store is still running.") from error
        raise
