"""A store's part of each order, and the files that it can download."""

import httpx
from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from starlette.background import BackgroundTask

from mallbots_console.calls import Refused
from mallbots_console.visit import Id, Merchant

router = APIRouter(prefix="/merchant")


@router.get("/orders")
async def show_orders(visit: Merchant, q: str = "", status: str = "", cursor: str = "") -> Response:
    stores = await visit.api.own_stores("", "")
    if stores.items and all(store.role == "till" for store in stores.items):
        raise Refused.saying(403, "A till does not see orders.")
    found = await visit.api.search(q=q, status=status, cursor=cursor)
    return visit.page("sales.html", orders=found, q=q, wanted=status)


@router.get("/orders.csv")
async def export_orders(
    visit: Merchant, q: str = "", status: str = "", units: str = "minor"
) -> Response:
    return passed_on(await visit.api.export(q=q, status=status, units=units))


@router.get("/orders/{order_id}")
async def show_order(visit: Merchant, order_id: Id) -> Response:
    if (order := await visit.api.found_order(order_id)) is None:
        raise Refused.saying(404, "There is no such order.")
    return visit.page("sale.html", order=order)


@router.get("/stores/{store_id}/products.csv")
async def export_products(visit: Merchant, store_id: Id) -> Response:
    return passed_on(await visit.api.export_products(store_id))


def passed_on(file: httpx.Response) -> Response:
    headers = {name: file.headers[name] for name in ("Content-Type", "Content-Disposition")}
    return StreamingResponse(file.aiter_bytes(), 200, headers, None, BackgroundTask(file.aclose))
