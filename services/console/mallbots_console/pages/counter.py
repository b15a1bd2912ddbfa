"""Handing orders over, and refunds."""

import time
from urllib.parse import urlencode

from fastapi import APIRouter, Response

from mallbots_chassis.refusal import Unavailable
from mallbots_console.calls import Refused
from mallbots_console.pages.lookups import names_of_stores
from mallbots_console.visit import Counter, Id, Visit
from mallbots_mall.api import ordering, payments, search
from mallbots_mall.api.calls import Page
from mallbots_mall.api.payments import Invoice
from mallbots_mall.api.search import FoundOrder
from mallbots_mall.pickup import as_code
from mallbots_mall.search_words import words_of

router = APIRouter(prefix="/counter")

# A page that was left open must not go on saying that the goods may go. The press is timed by the
# console's own clock, which may differ from that of payments.
_MAY_GO_FOR_SECONDS = 300


@router.get("")
async def find_order(visit: Counter, q: str = "", cursor: str = "") -> Response:
    q = q.strip()[:200]
    found = await visit.optional(_search(visit, q, cursor))
    if q and not (found and found.items):
        # Search may be down or behind. Only its own answer can say that no name matches.
        by_code = await visit.optional(visit.read(ordering.orders_with_code(q)))
        if by_code and by_code.items:
            invoices = {
                order.id: await visit.optional(visit.find(payments.invoice(order.id)))
                for order in by_code.items
            }
            return visit.page("counter.html", orders=by_code, invoices=invoices, q=q)
    return visit.page("counter.html", orders=found, invoices={}, q=q)


@router.get("/{order_id}")
async def show_order(visit: Counter, order_id: Id, charge: str = "", at: int = 0) -> Response:
    order = await visit.find(ordering.order(order_id))
    if order is None:
        raise Refused.saying(404, "There is no such order.")
    invoice = await visit.optional(visit.find(payments.invoice(order_id)))
    refunds = await visit.optional(visit.read_all(payments.refunds(order_id))) if invoice else None
    is_payments_down = bool(visit.outages)
    return visit.page(
        "handover.html",
        order=order,
        store_names=await names_of_stores(visit, (item.store_id for item in order.items)),
        found=await visit.optional(visit.find(search.found_order(order_id))),
        invoice=invoice,
        refunds=refunds or [],
        is_payments_down=is_payments_down,
        may_go=_may_go(invoice, charge, pressed_at=at),
        has_pressed=bool(charge),
        now=int(time.time()),
    )


@router.post("/{order_id}/pay")
async def pay(visit: Counter, order_id: Id) -> Response:
    """The form's key goes into the page's address, so only this press is told to hand over."""
    reference = visit.text("key")[:64] or None
    page = f"/counter/{order_id}?{urlencode({'charge': reference or '', 'at': int(time.time())})}"
    hand_over = {
        "collected_by": visit.text("collected_by") or None,
        "age_checked": "age_checked" in visit.form,
        "reference": reference,
        "expected_amount": visit.number("seen_amount"),
    }
    try:
        await visit.send(payments.pay(order_id, **hand_over))
    except Unavailable:
        return visit.ask(page)  # It says how things stand, and goes on asking.
    return visit.go(page)


@router.post("/{order_id}/take-off")
async def take_off(visit: Counter, order_id: Id) -> Response:
    line_id, quantity = visit.text("line_id"), visit.number("quantity") or 0
    await visit.send(payments.amend(order_id, line_id, quantity, visit.number("seen_amount")))
    return visit.go(f"/counter/{order_id}", "Taken off. Keep those goods at the counter.")


@router.post("/{order_id}/refund")
async def refund(visit: Counter, order_id: Id) -> Response:
    page, reason, seen = f"/counter/{order_id}", visit.text("reason"), visit.number("version")
    if "amount" in visit.form:
        amount, borne_by = visit.amount("amount"), visit.text("borne_by") or None
        call = payments.refund(order_id, reason, seen, amount=amount, borne_by=borne_by)
    else:
        call = payments.refund(
            order_id,
            reason,
            seen,
            returned=_returned(visit),
            restock="restock" in visit.form,
            amount=0 if "for_nothing" in visit.form else None,
        )
    try:
        made = await visit.read(call)
    except Refused as refusal:
        if refusal.problem.code not in ("idempotency_key_reused", "refunds_changed"):
            raise
        earlier = "Not sent: a colleague's refund or an earlier try came first. Check the list."
        raise Refused.saying(412, earlier) from None
    if made.needs_funds:
        return visit.go(page, "The refund waits for the mall's funds. Do not make it again.")
    if made.status != "succeeded":
        return visit.go(page, "The refund is pending. Do not make it again.")
    return visit.go(page, "Refunded." if made.amount else "Taken back, with nothing to refund.")


def _returned(visit: Visit) -> dict[str, int]:
    fields = (name for name in visit.form if name.startswith("back-"))
    lines = {name.removeprefix("back-"): n for name in fields if (n := visit.number(name))}
    if not lines:
        raise Refused.saying(422, "Enter how many of a line have come back.")
    return lines


async def _search(visit: Visit, q: str, cursor: str) -> Page[FoundOrder]:
    """Someone at the counter gives a code or their name. Goods are searched only after those."""
    if not q:
        return await visit.read_page(search.orders(status="ready"), cursor)
    found = await visit.read_page(search.orders(q=q, match="collector"), cursor)
    if not found.items:
        return await visit.read_page(search.orders(q=q), cursor)
    if not cursor:
        ready = await visit.read_page(search.orders(q=q, match="collector", status="ready"))
        orders = {order.id: order for order in ready.items + found.items}.values()
        found.items = sorted(orders, key=lambda order: _distance(order, q))
    return found


def _distance(order: FoundOrder, q: str) -> tuple[bool, ...]:
    """The sort key: the exact code, then ready orders, then Anna before Hannah for "Ann"."""
    names = words_of(order.customer_name or "")
    begins = all(any(name.startswith(word) for name in names) for word in words_of(q))
    return order.code != as_code(q), order.status != "ready", not begins


def _may_go(invoice: Invoice | None, reference: str, *, pressed_at: int) -> bool:
    """Whether the goods may be handed over: this clerk's own press has just paid for them."""
    if not (invoice and invoice.status == "paid" and invoice.hand_over):
        return False
    is_recent = int(time.time()) - pressed_at < _MAY_GO_FOR_SECONDS
    has_come_back = any(line.returned for line in invoice.lines)
    return is_recent and not has_come_back and invoice.hand_over.reference == reference
