"""Importing a file. The preview makes the same calls as the import, as dry runs."""

import re
from itertools import islice

from fastapi import APIRouter, Response
from starlette.datastructures import UploadFile
from tenacity import retry, retry_if_exception_type, stop_after_delay, wait_fixed

from mallbots_chassis.refusal import Unavailable
from mallbots_console.answers import Counted, Imported
from mallbots_console.calls import Refused
from mallbots_console.visit import Id, Merchant, Visit

router = APIRouter(prefix="/merchant")

ENCODINGS = ("utf-8", "windows-1252", "utf-16", "iso-8859-2", "shift_jis")
_COUNTS_A_CALL = 2000
# Depot is taking in the same import's events just then, and may have those products locked.
_patiently = retry(
    retry=retry_if_exception_type(Unavailable),
    stop=stop_after_delay(10),
    wait=wait_fixed(1),
    reraise=True,
)


@router.get("/stores/{store_id}/import")
async def show_import(visit: Merchant, store_id: Id) -> Response:
    return await _import_page(visit, store_id)


@router.post("/stores/{store_id}/import")
async def import_products(visit: Merchant, store_id: Id) -> Response:
    file, encoding = visit.form.get("file"), visit.text("encoding")
    if not isinstance(file, UploadFile) or encoding not in ENCODINGS:
        raise Refused.saying(422, "Choose a file and its encoding.")
    dry_run = visit.text("do") != "import"
    try:
        result = await visit.api.import_products(store_id, await file.read(), encoding, dry_run)
    except Refused as refusal:
        if refusal.problem.code != "invalid_request":
            raise
        for fault in refusal.problem.errors:
            fault.message = re.sub("with --encoding .*", "in the Encoding menu", fault.message)
        return await _import_page(visit, store_id, faults=refusal.problem.errors)
    try:
        counted = await _count(visit, store_id, result, dry_run)
    except Unavailable as outage:
        if dry_run:
            raise
        raise Unavailable(
            f"{outage} The products are imported, and new ones have their counts. "
            "Import the file again to set the other counts."
        ) from None
    if dry_run:
        counts = {each.sku: each for each in counted.counts}
        short = len(counted.short_orders)
        return await _import_page(visit, store_id, preview=result, counts=counts, short=short)
    notice = f"Imported: {result.created:,} new, {result.updated:,} changed."
    if counted.short_orders:
        notice += f" Open orders that are now short: {len(counted.short_orders):,}."
    return visit.go(f"/merchant/stores/{store_id}", notice)


async def _count(visit: Visit, store_id: str, imported: Imported, dry_run: bool) -> Counted:
    choice, rows = visit.text("counts"), [row for row in imported.rows if row.product_id]
    basis = "shelf" if choice == "shelf" else "unsold"
    given = {row.sku: row.stock for row in rows if row.stock is not None}
    # What the shop counts must not stay unlimited here, though the file has no number for it.
    tracked = {row.sku: 0 for row in rows if row.tracked and row.stock is None}
    # A removed product may have goods in trolleys and bags, for which only `basis` can allow.
    again = {sku: given[sku] for sku in imported.added_again if sku in given}
    others = {sku: count for sku, count in given.items() if sku not in again}
    whole = Counted(short_orders=[], counts=[])
    count = visit.api.count if dry_run else _patiently(visit.api.count)
    for counts, only_uncounted in (others, choice == "keep"), (again, False), (tracked, True):
        left = iter(counts.items())
        while some := dict(islice(left, _COUNTS_A_CALL)):
            part = await count(store_id, basis, some, only_uncounted, dry_run)
            whole.counts += part.counts
            whole.short_orders = list({*whole.short_orders, *part.short_orders})
    return whole


async def _import_page(visit: Visit, store_id: str, **result: object) -> Response:
    store = await visit.api.own_store(store_id)
    context = {"store": store, "encodings": ENCODINGS, "preview": None, "faults": None} | result
    return visit.page("import.html", 200, **context)
