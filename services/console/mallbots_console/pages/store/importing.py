"""Importing a file. The preview makes the same calls as the import, as dry runs."""

import re
from datetime import UTC, datetime
from hashlib import sha256

from fastapi import APIRouter, Response
from starlette.datastructures import UploadFile
from tenacity import retry, retry_if_exception_type, stop_after_delay, wait_fixed

from mallbots_chassis.refusal import Unavailable
from mallbots_console.calls import Refused
from mallbots_console.visit import Id, Merchant, Visit
from mallbots_mall.api import importing, stores
from mallbots_mall.api.importing import CountSummary, Imported

router = APIRouter(prefix="/merchant")

ENCODINGS = ("utf-8", "windows-1252", "utf-16", "iso-8859-2", "shift_jis")
_STALE_SKUS_NAMED = 5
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
    as_of, content = _counted_at(visit), await file.read()
    digest = _digest(visit, content)
    if not dry_run and visit.text("previewed") not in ("", digest):
        raise Refused.saying(
            409, "Not imported: the preview was for another file or other choices. Preview again."
        )
    call = importing.import_products(store_id, content, encoding, dry_run=dry_run)
    try:
        result = await visit.read(call)
    except Refused as refusal:
        if refusal.problem.code != "invalid_request":
            raise
        for fault in refusal.problem.errors:
            fault.message = re.sub("with --encoding .*", "in the Encoding menu", fault.message)
        warning = "Nothing was imported. The file's faults are listed under the form."
        return await _import_page(visit, store_id, faults=refusal.problem.errors, warning=warning)
    try:
        counted = await _count(visit, store_id, result, as_of=as_of, dry_run=dry_run)
    except Unavailable as outage:
        if dry_run:
            raise
        raise Unavailable(
            f"{outage} The products are imported, and new ones have their counts. "
            "Import the file again to set the other counts."
        ) from None
    stale, short = counted.stale_in_words(_STALE_SKUS_NAMED), len(counted.short_orders)
    stale = stale and f"{stale}."
    if dry_run:
        preview = {"preview": result, "counts": counted.by_sku, "short": short, "stale": stale}
        notice = "Nothing is imported yet. The preview is under the form."
        return await _import_page(visit, store_id, previewed=digest, notice=notice, **preview)
    said = f"Imported: {result.created:,} new, {result.updated:,} changed."
    warnings = [
        result.skipped and f"Rows that were skipped: {result.skipped:,}.",
        short and f"Open orders that are now short: {short:,}.",
        stale,
    ]
    if warning := " ".join(each for each in warnings if each):
        return visit.go_warned(f"/merchant/stores/{store_id}", f"{said} {warning}")
    return visit.go(f"/merchant/stores/{store_id}", said)


def _digest(visit: Visit, file: bytes) -> str:
    """Of all that a preview depends on in the form."""
    choices = [visit.text(name) for name in ("encoding", "counts", "as_of")]
    return sha256(repr(choices).encode() + sha256(file).digest()).hexdigest()


def _counted_at(visit: Visit) -> datetime | None:
    """The form's time is on the mall's clock. It is checked before anything is imported."""
    if not (typed := visit.text("as_of")):
        return None
    try:
        moment = datetime.fromisoformat(typed)
    except ValueError:
        raise Refused.saying(
            422, "Enter a day and a time, such as 2027-01-04 09:00.", "as_of"
        ) from None
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=visit.settings.time_zone)
    if moment > datetime.now(UTC):
        raise Refused.saying(422, "That is in the future, on the mall's clock.", "as_of")
    return moment


async def _count(
    visit: Visit, store_id: str, imported: Imported, *, as_of: datetime | None, dry_run: bool
) -> CountSummary:
    choice = visit.text("counts")
    basis = "shelf" if choice == "shelf" else "unsold"
    calls = importing.calls_to_count(
        store_id, imported, basis, recount=choice != "keep", as_of=as_of, dry_run=dry_run
    )
    read = visit.read if dry_run else _patiently(visit.read)
    return CountSummary(imported, [await read(call) for call in calls])


async def _import_page(visit: Visit, store_id: str, **result: object) -> Response:
    store = await visit.read(stores.own_store(store_id))
    nothing_yet = {"preview": None, "previewed": "", "faults": None}
    return visit.page("import.html", 200, store=store, encodings=ENCODINGS, **nothing_yet | result)
