"""A customer's orders, and each one as it moves."""

from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import Annotated

import httpx
from fastapi import APIRouter, Header, Response
from fastapi.responses import StreamingResponse

from mallbots_chassis.refusal import Unavailable
from mallbots_console.calls import Refused
from mallbots_console.shelves import names_of_stores
from mallbots_console.visit import Customer, Id

router = APIRouter()


@router.get("/orders")
async def list_orders(visit: Customer, cursor: str = "") -> Response:
    return visit.page("orders.html", orders=await visit.api.search(customer_id="me", cursor=cursor))


@router.get("/orders/{order_id}")
async def show_order(visit: Customer, order_id: Id) -> Response:
    order = await visit.api.order(order_id)
    if order is None:
        basket = await visit.api.basket(order_id)
        if basket is None or basket.status != "checked_out":
            raise Refused.saying(404, "There is no such order.")
        return visit.page("order.html", order=None, order_id=order_id)
    is_off = order.status in ("rejected", "cancelled")
    return visit.page(
        "order.html",
        order=order,
        store_names=await names_of_stores(visit, (item.store_id for item in order.items)),
        order_id=order_id,
        invoice=await visit.optional(visit.api.invoice(order_id)) if order.picked_total else None,
        basket=await visit.optional(visit.api.basket(order_id)) if is_off else None,
    )


@router.get("/orders/{order_id}/live")
async def follow_order(
    visit: Customer, order_id: Id, last_event_id: Annotated[int, Header()] = 0
) -> Response:
    """A browser's EventSource cannot send a token, so the console sends it."""
    try:
        stream = await visit.api.follow(order_id, last_event_id)
    except (Refused, Unavailable):
        # After an error, an EventSource would give up for good.
        return Response("retry: 3000\n\n", media_type="text/event-stream")
    headers = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
    relayed = StreamingResponse(_relay(stream), stream.status_code, headers, "text/event-stream")
    return visit.cookies.write_to(relayed)


@router.post("/orders/{order_id}/cancel")
async def cancel_order(visit: Customer, order_id: Id) -> Response:
    order = await visit.api.order(order_id)
    is_ready = order is not None and order.status == "ready"
    await (visit.api.cancel_invoice if is_ready else visit.api.cancel_order)(order_id)
    return visit.back()


async def _relay(stream: httpx.Response) -> AsyncIterator[bytes]:
    async with aclosing(stream):
        with suppress(httpx.TransportError):  # The browser comes back by itself.
            async for chunk in stream.aiter_bytes():
                yield chunk
