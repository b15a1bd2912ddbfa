"""A merchant's products, stock and orders."""

import asyncio
from itertools import islice

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from starlette.background import BackgroundTask
from starlette.datastructures import UploadFile

from mallbots_chassis.money import ONCE_IN_WHOLE_UNITS
from mallbots_console.answers import Imported, OldPrice, Presentation, Store
from mallbots_console.calls import Refused
from mallbots_console.visit import Id, Merchant, Visit

router = APIRouter(prefix="/merchant")

ENCODINGS = ("utf-8", "windows-1252", "utf-16", "iso-8859-2", "shift_jis")
# Each count is a request or two, and a visitor is waiting.
MOST_COUNTS = 1000


@router.get("")
async def show_stores(visit: Merchant) -> Response:
    return visit.page("merchant.html", stores=(await visit.api.own_stores()).items)


@router.get("/orders")
async def show_orders(visit: Merchant, q: str = "", status: str = "", cursor: str = "") -> Response:
    found = await visit.api.search(q=q, status=status, cursor=cursor)
    return visit.page("sales.html", orders=found, q=q, wanted=status)


@router.get("/orders.csv")
async def export_orders(visit: Merchant, q: str = "", status: str = "") -> Response:
    file = await visit.api.export(q=q, status=status)
    headers = {name: file.headers[name] for name in ("Content-Type", "Content-Disposition")}
    return StreamingResponse(file.aiter_bytes(), 200, headers, None, BackgroundTask(file.aclose))


@router.get("/stores/{store_id}")
async def show_products(visit: Merchant, store_id: Id, cursor: str = "") -> Response:
    store, products = await _own(visit, store_id), await visit.api.products_of(store_id, cursor)
    counts = await asyncio.gather(*(visit.api.stock(product.id) for product in products.items))
    rows = list(zip(products.items, counts, strict=True))
    old = await _an_old_price(visit, store_id)
    return visit.page("products.html", store=store, products=products, rows=rows, old_price=old)


async def _an_old_price(visit: Visit, store_id: str) -> OldPrice | None:
    if visit.settings.currency not in ONCE_IN_WHOLE_UNITS:
        return None
    return next(iter(await visit.api.old_prices(store_id)), None)


@router.post("/stores/{store_id}/products")
async def add_product(visit: Merchant, store_id: Id) -> Response:
    price, on_hand = visit.amount("price"), visit.number("on_hand")
    product = await visit.api.add_product(store_id, visit.text("sku"), visit.text("name"), price)
    if on_hand is not None:
        await visit.api.set_stock(product.id, on_hand)
    return visit.back(f"{product.name} is on sale.")


@router.post("/products/{product_id}")
async def change_product(visit: Merchant, product_id: Id) -> Response:
    price, on_hand = visit.amount("price"), visit.number("on_hand")
    await visit.api.change_product(product_id, visit.text("name"), price)
    # Sending back the count that was shown would undo the sales made since.
    if on_hand is not None and on_hand != visit.number("shown"):
        await visit.api.set_stock(product_id, on_hand)
    return visit.back("Saved.")


@router.get("/products/{product_id}/details")
async def show_details(visit: Merchant, product_id: Id) -> Response:
    product = await visit.api.product(product_id)
    store, categories = await _own(visit, product.store_id), await visit.api.categories("")
    return visit.page("details.html", product=product, store=store, categories=categories)


@router.post("/products/{product_id}/details")
async def change_details(visit: Merchant, product_id: Id) -> Response:
    lines = (line.partition(":") for line in visit.text("options").splitlines() if line.strip())
    presentation = Presentation(
        description=visit.text("description").replace("\r\n", "\n") or None,
        category=visit.text("category") or None,
        images=visit.text("images").split(),
        group=visit.text("group") or None,
        options={name: value for name, _, value in lines},
    )
    await visit.api.present_product(product_id, presentation)
    return visit.back("Saved.")


@router.post("/products/{product_id}/remove")
async def remove_product(visit: Merchant, product_id: Id) -> Response:
    await visit.api.remove_product(product_id)
    return visit.back("The product is no longer on sale.")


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
        return await _import_page(visit, store_id, faults=refusal.problem.errors)
    if dry_run:
        return await _import_page(visit, store_id, preview=result)
    notice = f"Imported: {result.created:,} new, {result.updated:,} changed."
    return visit.go(f"/merchant/stores/{store_id}", notice + await _count(visit, result))


async def _count(visit: Visit, imported: Imported) -> str:
    """Counts what is not yet counted, so that importing again finishes an interrupted import."""
    wanted = {r.product_id: r.stock for r in imported.rows if r.product_id and r.stock is not None}
    if len(wanted) > MOST_COUNTS:
        return " No stock is set: for this many counts, use the command mallbots import."

    async def count(product_id: str) -> None:
        if await visit.api.stock(product_id) is None:
            await visit.api.set_stock(product_id, wanted[product_id])

    ids = iter(wanted)
    while some := list(islice(ids, 8)):
        await asyncio.gather(*map(count, some))
    return ""


async def _import_page(visit: Visit, store_id: str, **result: object) -> Response:
    store = await _own(visit, store_id)
    context = {"store": store, "encodings": ENCODINGS, "preview": None, "faults": None} | result
    return visit.page("import.html", 200, **context)


async def _own(visit: Visit, store_id: str) -> Store:
    for store in (await visit.api.own_stores()).items:
        if store.id == store_id:
            return store
    raise Refused.saying(404, "You have no such store.")
