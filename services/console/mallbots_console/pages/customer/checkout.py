"""Paying for a basket. Whatever can be checked is checked before the card is held."""

from urllib.parse import urlencode

from fastapi import APIRouter, Response

from mallbots_console.calls import Refused
from mallbots_console.pages.customer import card_holds
from mallbots_console.pages.customer.account import save_details
from mallbots_console.pages.lookups import levels_of, slots_on_offer
from mallbots_console.refusals import in_words
from mallbots_console.visit import Customer, Id, Visit
from mallbots_mall.api import baskets, customers
from mallbots_mall.api.baskets import Basket
from mallbots_mall.api.payments import Payment
from mallbots_mall.wording import first_few

router = APIRouter()

_CHANGED = "The basket has changed. Check it, and place the order again."
# A notice travels in a cookie.
_MOST_NAMED = 3


@router.post("/basket/{basket_id}/checkout")
async def check_out(visit: Customer, basket_id: Id) -> Response:
    basket = await visit.find(baskets.basket(basket_id))
    if basket and basket.status == "checked_out":  # In another tab, so hold nothing more.
        return visit.go(f"/orders/{basket_id}")
    if "email" in visit.form:
        await save_details(visit)
    if basket is None or basket.status != "open":
        return visit.warn("/basket", _CHANGED)
    if obstacle := _change_in(visit, basket) or await _obstacle_to(visit, basket):
        return visit.warn("/basket", obstacle)
    amount = basket.hold_amount
    hold = await card_holds.hold_card(visit, amount, basket.id) if amount else None
    if hold and hold.client_secret:
        shown = {"version": basket.version, "total": basket.total, "slot": visit.text("slot")}
        query = urlencode(shown | {"amount": amount})
        test_bank = f"/basket/{basket_id}/challenge/{hold.id}?{query}"
        return card_holds.to_the_bank(visit, hold, test_bank)
    return await _order(visit, basket, hold)


@router.get("/basket/{basket_id}/challenge/{payment_id}")
async def show_challenge(
    visit: Customer,
    basket_id: Id,
    payment_id: Id,
    version: int,
    total: int,
    amount: int,
    slot: str = "",
) -> Response:
    shown = {"version": version, "total": total, "slot": slot}
    return visit.page("challenge.html", amount=amount, shown=shown)


@router.post("/basket/{basket_id}/challenge/{payment_id}")
async def answer_challenge(visit: Customer, basket_id: Id, payment_id: Id) -> Response:
    hold = await card_holds.answer_as_the_bank(visit, payment_id)
    basket = await visit.find(baskets.basket(basket_id))
    if basket and basket.status == "checked_out":
        return visit.go(f"/orders/{basket_id}")
    if hold.status != "authorized":
        return visit.warn("/basket", card_holds.NOT_CONFIRMED)
    if basket is None or _change_in(visit, basket):
        await card_holds.release(visit, hold)
        return visit.warn("/basket", _CHANGED)
    return await _order(visit, basket, hold)


def _change_in(visit: Visit, basket: Basket) -> str | None:
    """What has changed since the page was shown, in words for the customer."""
    if visit.number("version") != basket.version:
        return _CHANGED
    if gone := [item.name for item in basket.items if not item.available]:
        return f"No longer on sale: {_some(gone)}. Nothing is held on your card."
    money, currency = visit.settings.money, basket.currency
    repriced = [
        f"{item.name} was {money(old, currency)}, and is now {money(item.unit_price, currency)}"
        for item in basket.items
        if item.unit_price is not None
        and (old := visit.number(f"price:{item.product_id}")) is not None
        and old != item.unit_price
    ]
    if repriced:
        return f"A price has changed: {_some(repriced)}. Nothing is held on your card."
    return None if visit.number("total") == basket.total else _CHANGED


async def _obstacle_to(visit: Visit, basket: Basket) -> str | None:
    if basket.lacking:
        lacking = visit.settings.money(basket.lacking, basket.currency)
        return f"Add {lacking} more to place this order. Nothing is held on your card."
    if too_little := [item.name for item in basket.items if item.too_little]:
        return f"Too little to sell: {_some(too_little)}. Nothing is held on your card."
    me = await visit.find(customers.me())
    if not (me and me.name):
        return "Please give your name and email, so that we can tell you when it is ready."
    if not me.enabled:
        return "Your account cannot place orders. Please ask at the counter."
    levels = await levels_of(visit, (item.product_id for item in basket.items))
    if out := [item.name for item in basket.items if levels.get(item.product_id) == "out"]:
        return f"Sold out: {_some(out)}. Nothing is held on your card."
    if (chosen := visit.text("slot")) and (slots := await slots_on_offer(visit)) is not None:
        is_free = any(slot.id == chosen and slot.remaining for slot in slots)
        return None if is_free else "That pickup time has gone. Nothing is held on your card."
    return None


async def _order(visit: Visit, basket: Basket, hold: Payment | None) -> Response:
    payment_id, slot_id = hold.id if hold else None, visit.text("slot") or None
    try:
        accepted = await visit.read(baskets.check_out(basket, payment_id, slot_id))
    except Refused as refusal:
        if hold:
            await card_holds.release(visit, hold)
        return visit.warn("/basket", in_words(refusal))
    return visit.go(f"/orders/{accepted.order_id}")


def _some(things: list[str]) -> str:
    return first_few(things, _MOST_NAMED, "; ")
