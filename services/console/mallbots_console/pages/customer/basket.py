"""Filling a basket."""

import asyncio

from fastapi import APIRouter, Response

from mallbots_console.calls import Refused
from mallbots_console.outcome import Moved
from mallbots_console.pages.customer.pickup_choice import UNDECIDED, basket_address, slot_named
from mallbots_console.pages.lookups import levels_of, names_of_stores, shortages_in, slots_on_offer
from mallbots_console.visit import Customer, Id, Visit
from mallbots_mall.api import baskets, customers, stores
from mallbots_mall.api.baskets import Basket

router = APIRouter()

_PICTURED_LINES = 100


@router.get("/basket")
async def show_basket(visit: Customer, slot: str = "") -> Response:
    basket = await visit.find(baskets.current_basket())
    if not (basket and basket.items):
        return visit.page("basket.html", basket=None)
    ids = [item.product_id for item in basket.items]
    products = await visit.optional(visit.read_all(stores.products(id=ids[:_PICTURED_LINES])))
    # Together, so that a depot that does not answer is waited for once.
    levels, shortages, slots = await asyncio.gather(
        levels_of(visit, ids), shortages_in(visit, basket.items), slots_on_offer(visit)
    )
    return visit.page(
        "basket.html",
        basket=basket,
        products={product.id: product for product in products or []},
        levels=levels,
        shortages=shortages,
        store_names=await names_of_stores(visit, (item.store_id for item in basket.items)),
        slots=slots,
        chosen=slot_named(slot),
        undecided=UNDECIDED if slot and not slot_named(slot) else None,
        me=await visit.find(customers.me()),
        stripe_key=visit.settings.stripe_publishable_key,
    )


@router.post("/basket/items/{product_id}")
async def set_quantity(visit: Customer, product_id: Id) -> Response:
    quantity = 0 if "remove" in visit.form else visit.number("quantity") or 0
    # Only a browser with no script sends a step.
    quantity += {"1": 1, "-1": -1}.get(visit.text("step"), 0)
    basket = await visit.read(baskets.open_basket())
    if quantity > 0:
        changed = await visit.read(baskets.put_item(basket.id, product_id, quantity))
    else:
        changed = await visit.read(baskets.remove_item(basket.id, product_id))
    return _saved(visit, basket, changed)


@router.post("/basket/items/{product_id}/wishes")
async def set_preferences(visit: Customer, product_id: Id) -> Response:
    substitutes, note = "substitutes" in visit.form, visit.text("note") or None
    if basket := await visit.find(baskets.current_basket()):
        change = baskets.set_preferences(basket.id, product_id, substitutes=substitutes, note=note)
        if changed := await visit.find(change):
            return _saved(visit, basket, changed)
    raise Refused.saying(409, "That is no longer in your basket.")


@router.post("/basket/{basket_id}/reopen")
async def put_back(visit: Customer, basket_id: Id) -> Response:
    await visit.send(baskets.put_back(basket_id))
    return visit.go(basket_address(visit.text("slot")), "They are in your basket again.")


def _saved(visit: Visit, before: Basket, after: Basket) -> Response:
    if not visit.is_scripted and visit.text("back").startswith("/basket"):
        # A line's form does not send the pickup time that was chosen beside it.
        return visit.go(basket_address(UNDECIDED))
    return visit.back(moved=Moved.by_one_change(before.id, before.version, after.version))
