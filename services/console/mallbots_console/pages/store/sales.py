"""A store's part of each order, and the files that it can download."""

from fastapi import APIRouter, Response

from mallbots_console.calls import Refused
from mallbots_console.visit import Id, Merchant
from mallbots_mall.api import search, stores
from mallbots_mall.store_roles import Role

router = APIRouter(prefix="/merchant")

# As a customer or at the counter, a merchant may see other stores' lines too.
_OWN = {"own_stores": "true"}


@router.get("/orders")
async def show_orders(visit: Merchant, q: str = "", status: str = "", cursor: str = "") -> Response:
    own = await visit.read_page(stores.own_stores())
    if own.items and all(store.role is Role.TILL for store in own.items):
        raise Refused.saying(403, "A till does not see orders.")
    found = await visit.read_page(search.orders(q=q, status=status, **_OWN), cursor)
    return visit.page("sales.html", orders=found, q=q, wanted=status)


@router.get("/orders.csv")
async def export_orders(
    visit: Merchant, q: str = "", status: str = "", units: str = "minor"
) -> Response:
    return await visit.download(search.export_orders(q=q, status=status, units=units, **_OWN))


@router.get("/orders/{order_id}")
async def show_order(visit: Merchant, order_id: Id) -> Response:
    if (order := await visit.find(search.found_order(order_id, **_OWN))) is None:
        raise Refused.saying(404, "None of your stores has a part in such an order.")
    return visit.page("sale.html", order=order)


@router.get("/stores/{store_id}/products.csv")
async def export_products(visit: Merchant, store_id: Id) -> Response:
    return await visit.download(stores.export_products(store_id))
