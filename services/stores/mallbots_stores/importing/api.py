"""The route that imports a catalogue."""

from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Query, Request
from pydantic import Field

from mallbots_chassis.http.idempotency import Attempt
from mallbots_chassis.http.models import View
from mallbots_chassis.http.router import Router, takes_csv
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.settings import MallSettings
from mallbots_mall.store_rights import COUNT_STOCK, MANAGE, SEE_STORE, SET_PRICES
from mallbots_stores.access import MerchantOrMember, read_store
from mallbots_stores.importing import workbook
from mallbots_stores.importing.applying import Outcome, Result, import_entries
from mallbots_stores.importing.faults import BadFile, Fault, unreadable
from mallbots_stores.importing.queues import ImportQueues
from mallbots_stores.importing.reading import read_catalogue
from mallbots_stores.products import skus

router = Router("products")

_MEDIA_TYPES = (
    "text/csv",
    "text/tab-separated-values",
    "text/plain",
    "application/octet-stream",  # What a generated client sends.
    "application/vnd.ms-excel",  # What a browser on Windows calls a .csv file.
    workbook.MEDIA_TYPE,
)
_MANY_ROWS = 10_000


@dataclass(frozen=True)
class Upload:
    body: bytes
    media_type: str
    charset: str


async def _upload(request: Request, _: MerchantOrMember) -> AsyncIterator[Upload]:
    """The file, once it is its turn. The turn lasts until the answer is committed."""
    media_type, *parameters = request.headers.get("content-type", "text/csv").lower().split(";")
    named = {name.strip(): value for name, _, value in (p.partition("=") for p in parameters)}
    body = await request.body()
    queues: ImportQueues = request.app.state.wiring[ImportQueues]
    async with queues.turn_for(len(body)):
        yield Upload(body, media_type.strip(), named.get("charset", "utf-8").strip('" '))


class ImportedRow(View):
    row: int = Field(description="As a spreadsheet numbers it.")
    sku: str
    name: str
    price: int | None = Field(default=None, description="In minor units.")
    outcome: Outcome
    product_id: str | None = Field(
        default=None, description="A dry run has none for a new product."
    )
    stock: int | None = Field(
        default=None, description="The file's count. It is set only for a new product."
    )
    tracked: bool = Field(False, description="The shop that wrote the file counts it.")
    old_price: int | None = Field(None, description="What a known product cost before.")
    note: str | None = Field(description="Why it was skipped, or what was not taken as written.")


class Imported(View):
    created: int
    updated: int
    unchanged: int
    skipped: int
    dry_run: bool
    currency: str
    layout: str = Field(description="plain, prices, counts, woocommerce or shopify.")
    ignored_columns: list[str]
    rows: list[ImportedRow]
    added_again: list[str] = Field(description="The SKUs that got a removed product's shelf.")


@router.post(
    "/stores/{store_id}/products/import",
    openapi_extra=takes_csv("sku,name,price\nTEA-100,Green tea,4.50\n"),
)
def import_products(
    store_id: str,
    caller: MerchantOrMember,
    upload: Annotated[Upload, Depends(_upload, scope="function")],
    tx: Transaction,
    attempt: Attempt,
    settings: MallSettings,
    dry_run: Annotated[bool, Query(description="Answer the same, and change nothing.")] = False,
) -> Imported:
    """Add and update products from up to 20 MiB of CSV or XLSX, by SKU: all rows or none.

    It reads `sku,name,price[,description][,stock]` with prices in major units, `sku,price`,
    `sku,stock`, and WooCommerce and Shopify exports. Name an encoding other than UTF-8 as the
    `charset` in Content-Type.
    """
    read_store(tx, store_id, caller, SEE_STORE)
    if upload.media_type not in _MEDIA_TYPES:
        raise unreadable("send the file itself, with Content-Type: text/csv")
    # No connection is held while the file is read.
    tx.commit()
    currency = settings.currency
    catalogue = read_catalogue(upload.body, upload.charset, currency, tx.now.date())
    right = {"counts": COUNT_STOCK, "prices": SET_PRICES}.get(catalogue.layout, MANAGE)
    read_store(tx, store_id, caller, right)
    results = import_entries(tx, store_id, catalogue.entries, currency, dry_run=dry_run)
    rows, added_again = [], []
    for result in results:
        rows.append(_row_of(result))
        if result.added_again:
            added_again.append(result.entry.sku)
    if catalogue.layout == "prices" and (unknown := [r for r in rows if r.outcome == "skipped"]):
        cure = "to add a product, give the file a name column"
        raise BadFile(*(Fault(row.row, "sku", f"{row.note}: {cure}") for row in unknown))
    on_sale = skus.find(tx, store_id, {s.sku for s in catalogue.skipped.values() if s.is_hidden})
    for number, skipped in catalogue.skipped.items():
        note = skipped.note
        if skipped.is_hidden and skipped.sku in on_sale:
            note += ", but an earlier import put it on sale: remove it"
        rows.append(
            ImportedRow(
                row=number, sku=skipped.sku, name=skipped.name, outcome="skipped", note=note
            )
        )
    if len(rows) > _MANY_ROWS:
        # An answer kept in the same commit travels as hex inside JSON, at ten times its size in
        # memory. So the key commits with the products here, and the answer follows by itself.
        attempt.intend(lambda: store_id)
    tally = Counter(row.outcome for row in rows)
    return Imported(
        created=tally["created"],
        updated=tally["updated"],
        unchanged=tally["unchanged"],
        skipped=tally["skipped"],
        dry_run=dry_run,
        currency=currency,
        layout=catalogue.layout,
        ignored_columns=catalogue.ignored_columns,
        added_again=added_again,
        rows=sorted(rows, key=lambda row: row.row),
    )


def _row_of(result: Result) -> ImportedRow:
    entry, before = result.entry, result.before
    return ImportedRow(
        row=entry.row,
        sku=entry.sku,
        name=entry.name or (before.name if before else ""),
        price=entry.price,
        old_price=before.price if before else None,
        outcome=result.outcome,
        product_id=result.product_id,
        stock=None if result.outcome == "skipped" else entry.stock,
        tracked=entry.is_tracked,
        note="; ".join(filter(None, [entry.note, result.warning])) or None,
    )
