"""A customer's orders, each one as it moves, and its receipts."""

from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import Annotated

import httpx
from fastapi import APIRouter, Header, Response
from fastapi.responses import StreamingResponse

from mallbots_chassis.refusal import Unavailable
from mallbots_console.calls import Refused
from mallbots_console.pages.lookups import names_of_stores
from mallbots_console.visit import Customer, Id
from mallbots_mall.api import baskets, ledger, ordering, payments, search
from mallbots_mall.api.calls import LARGEST_PAGE

router = APIRouter()


@router.get("/orders")
async def list_orders(visit: Customer, cursor: str = "") -> Response:
    own = await visit.read_page(search.orders(customer_id="me"), cursor)
    return visit.page("orders.html", orders=own)


@router.get("/orders/{order_id}")
async def show_order(visit: Customer, order_id: Id) -> Response:
    order = await visit.find(ordering.order(order_id))
    if order is None:
        basket = await visit.find(baskets.basket(order_id))
        if basket is None or basket.status != "checked_out":
            raise Refused.saying(404, "There is no such order.")
        return visit.page("order.html", order=None, order_id=order_id)
    invoice = basket = None
    if order.picked_total:
        invoice = await visit.optional(visit.find(payments.invoice(order_id)))
    if order.status in ("rejected", "cancelled"):
        basket = await visit.optional(visit.find(baskets.basket(order_id)))
    return visit.page(
        "order.html",
        order=order,
        store_names=await names_of_stores(visit, (item.store_id for item in order.items)),
        order_id=order_id,
        invoice=invoice,
        basket=basket,
    )


@router.get("/orders/{order_id}/live")
async def follow_order(
    visit: Customer, order_id: Id, last_event_id: Annotated[int, Header()] = 0
) -> Response:
    """A browser's EventSource cannot send a token, so the console sends it."""
    try:
        stream = await visit.stream(ordering.follow(order_id, last_event_id))
    except (Refused, Unavailable):
        # After an error, an EventSource would give up for good.
        return Response("retry: 3000\n\n", media_type="text/event-stream")
    headers = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
    return StreamingResponse(_relay(stream), stream.status_code, headers, "text/event-stream")


@router.get("/orders/{order_id}/receipts")
async def show_receipts(visit: Customer, order_id: Id, cursor: str = "") -> Response:
    receipts = await visit.read_page(ledger.receipts(order_id), cursor, LARGEST_PAGE)
    return visit.page("receipts.html", receipts=receipts)


@router.post("/orders/{order_id}/cancel")
async def cancel_order(visit: Customer, order_id: Id) -> Response:
    order = await visit.find(ordering.order(order_id))
    if order and order.status == "ready":
        await visit.send(payments.cancel_invoice(order_id))
    else:
        await visit.send(ordering.cancel_order(order_id))
    return visit.back()


async def _relay(stream: httpx.Response) -> AsyncIterator[bytes]:
    async with aclosing(stream):
        with suppress(httpx.TransportError):  # The browser comes back by itself.
            async for chunk in stream.aiter_bytes():
                yield chunk
