"""Handing orders over, and refunds."""

from fastapi import APIRouter, Response

from mallbots_console.calls import Refused
from mallbots_console.shelves import names_of_stores
from mallbots_console.visit import Counter, Id

router = APIRouter(prefix="/counter")


@router.get("")
async def find_order(visit: Counter, q: str = "", cursor: str = "") -> Response:
    found = await visit.api.search(q=q.strip(), status="" if q.strip() else "ready", cursor=cursor)
    return visit.page("counter.html", orders=found, q=q.strip())


@router.get("/{order_id}")
async def show_order(visit: Counter, order_id: Id) -> Response:
    order = await visit.api.order(order_id)
    if order is None:
        raise Refused.saying(404, "There is no such order.")
    return visit.page(
        "handover.html",
        order=order,
        store_names=await names_of_stores(visit, (item.store_id for item in order.items)),
        found=await visit.optional(visit.api.found_order(order_id)),
        invoice=await visit.api.invoice(order_id),
        refunds=await visit.api.refunds(order_id),
    )


@router.post("/{order_id}/pay")
async def pay(visit: Counter, order_id: Id) -> Response:
    await visit.api.pay(order_id)
    return visit.go(f"/counter/{order_id}")


@router.post("/{order_id}/refund")
async def refund(visit: Counter, order_id: Id) -> Response:
    made = await visit.api.refund(order_id, visit.amount("amount"), visit.text("reason"))
    is_done = made.status == "succeeded"
    return visit.go(f"/counter/{order_id}", "Refunded." if is_done else "The refund is pending.")
