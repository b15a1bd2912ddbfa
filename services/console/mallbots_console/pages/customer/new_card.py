"""A customer puts another card on an order whose hold has lapsed."""

from fastapi import APIRouter, Response

from mallbots_console.calls import Refused
from mallbots_console.pages.customer.card_holds import (
    NOT_CONFIRMED,
    hold_card,
    release,
    to_the_bank,
)
from mallbots_console.visit import Customer, Id, Visit
from mallbots_mall.api import payments
from mallbots_mall.api.payments import Invoice, Payment

router = APIRouter(prefix="/orders/{order_id}/card")


@router.get("")
async def show_form(visit: Customer, order_id: Id) -> Response:
    return visit.page(
        "new_card.html",
        order_id=order_id,
        invoice=await _invoice(visit, order_id),
        stripe_key=visit.settings.stripe_publishable_key,
    )


@router.post("")
async def give_card(visit: Customer, order_id: Id) -> Response:
    invoice = await _invoice(visit, order_id)
    if not invoice.needs_card:
        return visit.go(f"/orders/{order_id}/card")
    hold = await hold_card(visit, invoice.amount, order_id)
    if hold.client_secret:
        test_bank = f"/orders/{order_id}/card/challenge/{hold.id}?amount={invoice.amount}"
        return to_the_bank(visit, hold, test_bank)
    return await _use(visit, order_id, hold)


@router.get("/challenge/{payment_id}")
async def show_challenge(visit: Customer, order_id: Id, payment_id: Id, amount: int) -> Response:
    return visit.page("challenge.html", amount=amount, shown={})


@router.post("/challenge/{payment_id}")
async def answer_challenge(visit: Customer, order_id: Id, payment_id: Id) -> Response:
    hold = await visit.read(
        payments.answer_challenge(payment_id, passed=visit.text("passed") == "yes")
    )
    if hold.status not in ("authorized", "confirmed"):
        return visit.go(f"/orders/{order_id}/card", NOT_CONFIRMED)
    return await _use(visit, order_id, hold)


async def _invoice(visit: Visit, order_id: str) -> Invoice:
    if (invoice := await visit.find(payments.invoice(order_id))) is None:
        raise Refused.saying(404, "That order is not waiting to be paid from this account.")
    return invoice


async def _use(visit: Visit, order_id: str, hold: Payment) -> Response:
    try:
        await visit.send(payments.change_hold(order_id, hold.id))
    except Refused:
        await release(visit, hold)
        raise
    return visit.go(f"/orders/{order_id}", "Thank you. The counter can now charge your new card.")
