"""Paying for a basket. Whatever can be checked is checked before the card is held."""

from collections.abc import Awaitable
from urllib.parse import urlencode

from fastapi import APIRouter, Response

from mallbots_chassis.refusal import Unavailable
from mallbots_console.calls import Refused
from mallbots_console.pages.customer import card_holds, pickup_choice
from mallbots_console.pages.customer.account import save_details
from mallbots_console.pages.lookups import shortages_in
from mallbots_console.refusals import in_words
from mallbots_console.visit import Customer, Id, Visit, local
from mallbots_mall.api import baskets, customers
from mallbots_mall.api.baskets import Basket
from mallbots_mall.api.payments import Payment
from mallbots_mall.money import format_quantity
from mallbots_mall.wording import first_few

router = APIRouter()

_CHANGED = "The basket has changed. Check it, and place the order again."
# An earlier try, or Stripe's 3-D Secure check, may have left a hold, which expires by itself.
_NOT_ORDERED = "Nothing is ordered or charged."
# A notice travels in a cookie.
_MOST_NAMED = 3


@router.post("/basket/{basket_id}/checkout")
async def check_out(visit: Customer, basket_id: Id) -> Response:
    return await _keeping_the_slot(visit, _hold_and_order(visit, basket_id))


@router.get("/basket/{basket_id}/challenge/{payment_id}")
async def show_challenge(
    visit: Customer,
    basket_id: Id,
    payment_id: Id,
    version: int,
    total: int,
    amount: int,
    slot: str = "",
    basket_page: str = "/basket",
) -> Response:
    shown = {"version": version, "total": total, "slot": slot, "basket_page": basket_page}
    return visit.page("challenge.html", amount=amount, shown=shown)


@router.post("/basket/{basket_id}/challenge/{payment_id}")
async def answer_challenge(visit: Customer, basket_id: Id, payment_id: Id) -> Response:
    return await _keeping_the_slot(visit, _order_after_the_bank(visit, basket_id, payment_id))


async def _keeping_the_slot(visit: Visit, step: Awaitable[Response]) -> Response:
    """With no script, a failure would be a page of its own, which loses the pickup time."""
    try:
        return await step
    except (Refused, Unavailable) as error:
        if visit.is_scripted:
            raise
        return _back_to_basket(visit, in_words(error) if isinstance(error, Refused) else str(error))


async def _hold_and_order(visit: Visit, basket_id: str) -> Response:
    basket = await visit.find(baskets.basket(basket_id))
    if basket and basket.status == "checked_out":
        return _ordered_already(visit, basket)
    if "email" in visit.form:
        await save_details(visit)
    if basket is None or basket.status != "open":
        return _back_to_basket(visit, _CHANGED)
    if obstacle := _change_in(visit, basket) or await _obstacle_to(visit, basket):
        return _back_to_basket(visit, f"{obstacle} {_NOT_ORDERED}")
    amount = basket.hold_amount
    hold = await card_holds.hold_card(visit, amount, basket.id) if amount else None
    if hold and hold.client_secret:
        shown = {"version": basket.version, "total": basket.total, "slot": visit.text("slot")}
        query = urlencode(shown | {"amount": amount, "basket_page": _basket_page(visit)})
        test_bank = f"/basket/{basket_id}/challenge/{hold.id}?{query}"
        return card_holds.to_the_bank(visit, hold, test_bank)
    return await _order(visit, basket, hold)


async def _order_after_the_bank(visit: Visit, basket_id: str, payment_id: str) -> Response:
    hold = await card_holds.answer_as_the_bank(visit, payment_id)
    basket = await visit.find(baskets.basket(basket_id))
    if basket and basket.status == "checked_out":
        return _ordered_already(visit, basket)
    if hold.status != "authorized":
        return _back_to_basket(visit, card_holds.NOT_CONFIRMED)
    obstacle = basket and (_change_in(visit, basket) or await _obstacle_to(visit, basket))
    if basket is None or obstacle:
        await card_holds.release(visit, hold)
        return _back_to_basket(visit, f"{obstacle or _CHANGED} The hold on your card is released.")
    return await _order(visit, basket, hold)


def _ordered_already(visit: Visit, basket: Basket) -> Response:
    """In another tab, or by a press whose answer was lost. So nothing more is held."""
    order = f"/orders/{basket.id}"
    # The checkout is itself a change.
    if (visit.number("version"), visit.number("total")) == (basket.version - 1, basket.total):
        return visit.go(order, "This basket was already ordered.")
    return visit.warn(order, "This basket was already ordered, and not as you saw it. Check it.")


def _back_to_basket(visit: Visit, warning: str) -> Response:
    return visit.warn(_basket_page(visit), warning)


def _basket_page(visit: Visit) -> str:
    """The address at which the basket has its pickup time again. The bank's page passes it on."""
    if "basket_page" in visit.form:
        return local(visit.text("basket_page"))
    if visit.is_scripted:
        return visit.form_page
    return pickup_choice.basket_address(visit.text("slot"))


def _change_in(visit: Visit, basket: Basket) -> str | None:
    """What has changed since the page was shown, in words for the customer."""
    if visit.number("version") != basket.version:
        return _CHANGED
    if gone := [item.name for item in basket.items if not item.available]:
        return f"No longer on sale: {_some(gone)}."
    money, currency = visit.settings.money, basket.currency
    repriced = [
        f"{item.name} was {money(old, currency)}, and is now {money(item.unit_price, currency)}"
        for item in basket.items
        if item.unit_price is not None
        and (old := visit.number(f"price:{item.product_id}")) is not None
        and old != item.unit_price
    ]
    if repriced:
        return f"A price has changed: {_some(repriced)}."
    if visit.number("total") != basket.total:
        total = money(basket.total, currency)
        return f"The total is now {total}. Check the basket, and place the order again."
    return None


async def _obstacle_to(visit: Visit, basket: Basket) -> str | None:
    if basket.lacking:
        lacking = visit.settings.money(basket.lacking, basket.currency)
        return f"Add {lacking} more to place this order."
    if too_little := [item.name for item in basket.items if item.too_little]:
        return f"Too little to sell: {_some(too_little)}."
    me = await visit.find(customers.me())
    if not (me and me.name):
        return "Please give your name and email, so that we can tell you when it is ready."
    if not me.enabled:
        return "Your account cannot place orders. Please ask at the counter."
    shortages = await shortages_in(visit, basket.items) or {}
    short = [(x, shortages[x.product_id]) for x in basket.items if x.product_id in shortages]
    if out := [item.name for item, left in short if not left]:
        return f"Sold out: {_some(out)}."
    if few := [f"{item.name}, only {format_quantity(n, item.unit)} left" for item, n in short]:
        return f"Not enough in stock: {_some(few)}."
    return await pickup_choice.obstacle_to(visit, visit.text("slot"))


async def _order(visit: Visit, basket: Basket, hold: Payment | None) -> Response:
    payment_id, slot_id = hold.id if hold else None, visit.text("slot") or None
    try:
        accepted = await visit.read(baskets.check_out(basket, payment_id, slot_id))
    except Refused as refusal:
        if hold:
            await card_holds.release(visit, hold)
        return _back_to_basket(visit, in_words(refusal))
    return visit.go(f"/orders/{accepted.order_id}")


def _some(things: list[str]) -> str:
    return first_few(things, _MOST_NAMED, "; ")
