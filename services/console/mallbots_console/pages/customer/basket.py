"""Filling a basket."""

from fastapi import APIRouter, Response

from mallbots_console.calls import Refused
from mallbots_console.outcome import Moved
from mallbots_console.pages.lookups import levels_of, names_of_stores, slots_on_offer
from mallbots_console.visit import Customer, Id, Visit
from mallbots_mall.api import baskets, customers, stores
from mallbots_mall.api.baskets import Basket
from mallbots_mall.api.calls import Call

router = APIRouter()

_PICTURED_LINES = 100


@router.get("/basket")
async def show_basket(visit: Customer) -> Response:
    basket = await visit.find(baskets.current_basket())
    items = basket.items if basket else []
    ids = [item.product_id for item in items]
    pictured = stores.products(id=ids[:_PICTURED_LINES])
    products = await visit.optional(visit.read_all(pictured)) if ids else []
    return visit.page(
        "basket.html",
        basket=basket,
        products={product.id: product for product in products or []},
        levels=await levels_of(visit, ids),
        store_names=await names_of_stores(visit, (item.store_id for item in items)),
        slots=await slots_on_offer(visit) if items else [],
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
        return await _change(visit, basket, baskets.put_item(basket.id, product_id, quantity))
    return await _change(visit, basket, baskets.remove_item(basket.id, product_id))


@router.post("/basket/items/{product_id}/wishes")
async def set_preferences(visit: Customer, product_id: Id) -> Response:
    basket = await visit.find(baskets.current_basket())
    quantities = {item.product_id: item.quantity for item in basket.items} if basket else {}
    if not (basket and (quantity := quantities.get(product_id))):
        raise Refused.saying(409, "That is no longer in your basket.")
    wanted = {"substitutes": "substitutes" in visit.form, "note": visit.text("note") or None}
    return await _change(visit, basket, baskets.put_item(basket.id, product_id, quantity, **wanted))


@router.post("/basket/{basket_id}/reopen")
async def put_back(visit: Customer, basket_id: Id) -> Response:
    await visit.send(baskets.put_back(basket_id))
    return visit.go("/basket", "They are in your basket again.")


async def _change(visit: Visit, basket: Basket, change: Call[Basket]) -> Response:
    changed = await visit.read(change)
    return visit.back(moved=Moved.by_one_change(basket.id, basket.version, changed.version))
