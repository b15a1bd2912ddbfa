"""A customer puts another card on an order whose hold has lapsed."""

from fastapi import APIRouter, Response

from mallbots_console.calls import Refused
from mallbots_console.pages.customer import card_holds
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
    if visit.number("amount") != invoice.amount:
        amount = visit.settings.money(invoice.amount, invoice.currency)
        warning = f"The amount is now {amount}. Check it, and give your card again."
        return visit.warn(f"/orders/{order_id}/card", warning)
    hold = await card_holds.hold_card(visit, invoice.amount, order_id)
    if hold.client_secret:
        test_bank = f"/orders/{order_id}/card/challenge/{hold.id}?amount={invoice.amount}"
        return card_holds.to_the_bank(visit, hold, test_bank)
    return await _use(visit, order_id, hold)


@router.get("/challenge/{payment_id}")
async def show_challenge(visit: Customer, order_id: Id, payment_id: Id, amount: int) -> Response:
    return visit.page("challenge.html", amount=amount, shown={})


@router.post("/challenge/{payment_id}")
async def answer_challenge(visit: Customer, order_id: Id, payment_id: Id) -> Response:
    hold = await card_holds.answer_as_the_bank(visit, payment_id)
    if hold.status not in ("authorized", "confirmed"):
        return visit.warn(f"/orders/{order_id}/card", card_holds.NOT_CONFIRMED)
    return await _use(visit, order_id, hold)


async def _invoice(visit: Visit, order_id: str) -> Invoice:
    if (invoice := await visit.find(payments.invoice(order_id))) is None:
        raise Refused.saying(404, "That order is not waiting to be paid from this account.")
    return invoice


async def _use(visit: Visit, order_id: str, hold: Payment) -> Response:
    try:
        await visit.send(payments.change_hold(order_id, hold.id))
    except Refused:
        await card_holds.release(visit, hold)
        raise
    return visit.go(f"/orders/{order_id}", "Thank you. The counter can now charge your new card.")
