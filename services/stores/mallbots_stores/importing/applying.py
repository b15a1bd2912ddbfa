"""Bringing a store's products into line with a catalogue's entries."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any

import sqlalchemy as sa

from mallbots_chassis.ids import new_id
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.errors import LOCK_TIMEOUT, STATEMENT_TIMEOUT, sqlstate
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.catalogue import ProductTerms
from mallbots_mall.money import format_quantity
from mallbots_stores.importing import export
from mallbots_stores.importing.entries import Entry, Skipped, joined
from mallbots_stores.importing.faults import Faults
from mallbots_stores.importing.results import ImportedRow, Outcome
from mallbots_stores.importing.vocabulary import words_of
from mallbots_stores.products import skus, withdrawals
from mallbots_stores.products.domain import (
    DEFAULT_TERMS,
    Product,
    ProductAdded,
    ProductChange,
    normal_sku,
)
from mallbots_stores.publishing import PRODUCT_PUBLISHER
from mallbots_stores.tables import PRODUCTS, STORES

# Written a batch at a time, in one transaction, so that no statement is long or large.
BATCH = 500
# A description goes to the event, the listing and the outbox, and many rows may share one.
# So a batch also ends, or is written, whenever it holds this much text.
BATCH_CHARACTERS = 500_000
# Another replica's import into the same store locks it for longer than a request would wait.
_OTHER_IMPORT_SECONDS = 50

_SAYS_PER_KG = re.compile(r"(\b(per|au|le|pro|je|by the) |/ ?)(kg|kilo)\W*$", re.I)
UNKNOWN_SKU = "no product has this SKU"

Row = Entry | Skipped


class Import:
    def __init__(self, tx: Transaction, store_id: str, currency: str, *, dry_run: bool) -> None:
        self._tx, self._store_id, self._currency, self._dry_run = tx, store_id, currency, dry_run
        self._with_zeros = cache(partial(skus.with_leading_zeros, tx, store_id))
        self._by_name: dict[int, str] = {}
        # Of the batch's products, those that an import has taken off sale.
        self._withdrawn: set[str] = set()
        # By row, the batch's changes that have been worked out already.
        self._planned: dict[int, list[ProductChange]] = {}
        # The counts that do not suit their products. The caller refuses the file for them.
        self.faults = Faults()
        # The SKUs of new products that have the shelf of a removed one.
        self.added_again: list[str] = []

    def results(self, rows: Iterable[Row], *, lacks_skus: bool = False) -> Iterator[ImportedRow]:
        if not self._dry_run:
            _wait_for_other_imports(self._tx, self._store_id)
        if lacks_skus:
            self._by_name = skus.by_name(self._tx, self._store_id)
        for batch in _batches(rows):
            yield from self._results_of(batch)
            # Or the transaction would come to keep every product of the store in memory.
            PRODUCTS.forget(self._tx)

    def _results_of(self, batch: list[Row]) -> Iterator[ImportedRow]:
        tx, store_id = self._tx, self._store_id
        by_sku = {row.sku: row for row in batch if isinstance(row, Entry) or row.is_hidden}
        known = skus.find(tx, store_id, by_sku)
        told = [product.id for sku, product in known.items() if _speaks_of_sale(by_sku[sku])]
        withdrawn = withdrawals.among(tx, told)
        self._withdrawn = set(withdrawn)
        self._planned = {} if self._dry_run else self._lock_changing(known, by_sku)
        predecessors = skus.predecessors(tx, store_id, by_sku.keys() - known.keys())
        characters = 0
        for row in batch:
            is_about_one = isinstance(row, Entry) or row.is_hidden
            product = known.pop(row.sku, None) if is_about_one else None
            characters += len((product and product.description) or "")
            if characters > BATCH_CHARACTERS:
                tx.flush()
                characters = 0
            if product:
                yield self._update(row, product)
            elif isinstance(row, Entry):
                yield self._add(row, predecessors)
            else:
                yield _skipped(row, row.note)
        if not self._dry_run:
            withdrawals.end(tx, withdrawn - self._withdrawn)
            withdrawals.add(tx, self._withdrawn - withdrawn)

    def _lock_changing(
        self, known: dict[str, Product], by_sku: dict[str, Row]
    ) -> dict[int, list[ProductChange]]:
        """Lock the products that the batch would change, and bring `known` up to date with them.

        Returns each row's changes, unless someone changed its product before it was locked.
        """
        planned = {by_sku[sku].row: self._changes(p, by_sku[sku]) for sku, p in known.items()}
        changing = {p.id: sku for sku, p in known.items() if planned[by_sku[sku].row]}
        for id_, locked in PRODUCTS.lock_all(self._tx, changing).items():
            sku = changing[id_]
            if locked != known[sku]:
                del planned[by_sku[sku].row]
            # It may have been removed, or given another SKU, before it was locked.
            if locked.removed or locked.sku != known[sku].sku:
                del known[sku]
            else:
                known[sku] = locked
        return planned

    def _update(self, row: Row, product: Product) -> ImportedRow:
        if isinstance(row, Entry) and _has_another_unit(row, product):
            why = f"it is sold by the {'kg' if product.terms.unit == 'kg' else 'piece'} here"
            return _skipped(row, f"{why}, and its unit cannot change: remove it first", product)
        if isinstance(row, Entry) and _is_another(row, product):
            why = f"the SKU made from its name is that of {product.name!r}: give the row a SKU"
            return _skipped(row, why)
        changes, terms = self._planned.pop(row.row, None), self._terms(product, row)
        if changes is None:
            changes = self._changes(product, row)
        if not self._dry_run:
            PRODUCT_PUBLISHER.append(self._tx, product, changes)
        sale = self._note_its_sale(row, product, terms)
        if isinstance(row, Skipped):
            result = _skipped(row, joined([row.note, sale]), product)
            result.outcome = "updated" if changes else "skipped"
            return result
        notes = [sale, _price_warning(row, product)]
        if row.counted_as and not _words(row.counted_as) & _words(product.name):
            notes.append(f"the file calls it {row.counted_as!r}: check its SKU")
        if row.is_offered and product.first_count == 0 and not (row.stock or row.is_tracked):
            notes.append("it was added with a count of 0: if it shows as sold out, count it")
        result = self._result(row, "updated" if changes else "unchanged", terms, notes)
        result.name = row.name or product.name
        result.product_id, result.old_price = product.id, product.price
        return result

    def _note_its_sale(self, row: Row, product: Product, terms: ProductTerms) -> str | None:
        if terms.on_sale or _offer(row) is None:
            self._withdrawn.discard(product.id)
        if terms.on_sale:
            return None if product.terms.on_sale else "it goes back on sale"
        if product.terms.on_sale:
            self._withdrawn |= {product.id} if _offer(row) is False else set()
            return "it is taken off sale"
        return "it was taken off sale here, and stays so" if _offer(row) else None

    def _add(self, entry: Entry, predecessors: dict[tuple[str, str], str]) -> ImportedRow:
        twin = self._with_zeros().get(entry.sku.lstrip("0")) if entry.sku.isdigit() else None
        notes = [twin and f"its SKU may be {twin[0]} with the leading zeros lost"]
        if sku := entry.known_only_as and self._by_name.get(skus.name_key(entry.known_only_as)):
            return _skipped(entry, f"the product {sku} has this name: give the row its SKU")
        if entry.name is None or entry.price is None:
            return _skipped(entry, joined([UNKNOWN_SKU, *notes]))
        if twin and twin[1] == entry.name:
            return _skipped(entry, f"{notes[0]}, and its name is the same")
        offered = (
            replace(DEFAULT_TERMS, on_sale=False) if entry.is_offered is False else DEFAULT_TERMS
        )
        terms = replace(offered, **dict(entry.terms)) if entry.terms else offered
        if "unit" not in dict(entry.terms) and _SAYS_PER_KG.search(entry.name):
            return _skipped(entry, "its name says that it is sold by weight: give it the unit kg")
        if not terms.on_sale and entry.is_offered is not False:
            notes.append("it is not on sale")
        is_awaited = entry.is_tracked and entry.stock is None
        if is_awaited:
            notes.append(
                "it is tracked but has no count here, so it is not sold until it is counted"
            )
        result = self._result(entry, "created", terms, [*notes, _price_warning(entry, None)])
        sku = normal_sku(entry.sku)
        if continues := predecessors.get((sku, terms.unit)):
            self.added_again.append(entry.sku)
        if not self._dry_run:
            added = ProductAdded(
                id=new_id(),
                store_id=self._store_id,
                sku=sku,
                first_count=0 if is_awaited else result.stock,
                continues=continues,
                **self._stated_fields(entry, terms),
            )
            result.product_id = PRODUCT_PUBLISHER.start(self._tx, added).id
            if entry.is_offered is False:
                self._withdrawn.add(added.id)
        return result

    def _result(
        self, entry: Entry, outcome: Outcome, terms: ProductTerms, notes: list[str | None]
    ) -> ImportedRow:
        stock = entry.stock and (entry.stock.kg if terms.unit == "kg" else entry.stock.each)
        if isinstance(stock, str):
            self.faults.add(entry.row, "stock", stock)
            stock = None
        if stock and terms.unit == "kg":
            notes = [f"its count is read as {format_quantity(stock, 'kg')}", *notes]
        return ImportedRow(
            row=entry.row,
            sku=entry.sku,
            name=entry.name or "",
            price=entry.price,
            outcome=outcome,
            unit=terms.unit,
            tax_rate=terms.tax_rate,
            stock=stock,
            tracked=entry.is_tracked,
            note=joined([entry.note, *notes]),
        )

    def _changes(self, product: Product, row: Row) -> list[ProductChange]:
        if isinstance(row, Skipped):
            return product.change(terms=self._terms(product, row))
        is_as_exported = row.digest is not None and export.is_row_of(product, row.digest)
        # A price for another unit would be wrong for this one.
        if is_as_exported or _has_another_unit(row, product) or _is_another(row, product):
            return []
        stated = self._stated_fields(row, self._terms(product, row))
        # Most rows of a rerun end here, without the cost of building their events.
        return [] if stated.items() <= vars(product).items() else product.change(**stated)

    def _terms(self, product: Product, row: Row) -> ProductTerms:
        """An export puts back on sale what an import took off, but not what a person did."""
        stated = dict(row.terms) if isinstance(row, Entry) else {}
        if _offer(row) is False or (_offer(row) and product.id in self._withdrawn):
            stated.setdefault("on_sale", _offer(row))
        return replace(product.terms, **stated) if stated else product.terms

    def _stated_fields(self, entry: Entry, terms: ProductTerms) -> dict[str, Any]:
        """The product's fields for which the entry has a value. A blank cell clears its field."""
        fields = entry.presentation._asdict() | {
            "name": entry.name,
            "description": entry.description,
            "price": entry.price,
            "currency": None if entry.price is None else self._currency,
            "terms": terms,
        }
        return {name: None if v == "" else v for name, v in fields.items() if v is not None}


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    batch: list[Row] = []
    characters = 0
    for row in rows:
        batch.append(row)
        if isinstance(row, Entry):
            characters += row.long_text
        if len(batch) == BATCH or characters > BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _offer(row: Row) -> bool | None:
    """Whether the shop that wrote the file sells it now, if the file tells."""
    return row.is_offered if isinstance(row, Entry) else False


def _words(name: str) -> set[str]:
    return set(words_of(name))


def _speaks_of_sale(row: Row) -> bool:
    return isinstance(row, Skipped) or row.is_offered is not None or "on_sale" in dict(row.terms)


def _is_another(entry: Entry, product: Product) -> bool:
    """Whether it is only by chance that the product has the SKU made from the row's name."""
    name = entry.known_only_as
    return name is not None and skus.name_key(name) != skus.name_key(product.name)


def _skipped(row: Row, note: str | None, product: Product | None = None) -> ImportedRow:
    name = row.name or (product.name if product else "")
    id_ = product.id if product else None
    return ImportedRow(
        row=row.row, sku=row.sku, name=name, outcome="skipped", product_id=id_, note=note
    )


def _price_warning(entry: Entry, before: Product | None) -> str | None:
    old, new = before.price if before else None, entry.price
    if new is None or new == old:
        return None
    if new == 0:
        return "its price is zero"
    if old and new >= 2 * old:
        return "its price at least doubles"
    return "its price falls by half or more" if old and 2 * new <= old else None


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
