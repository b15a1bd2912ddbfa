"""Browsing the stores."""

from fastapi import APIRouter, Response

from mallbots_console.answers import Basket, Page, Product, Store
from mallbots_console.pages.basket import open_basket
from mallbots_console.visit import Anyone, Id, Visit

router = APIRouter()


@router.get("/")
async def browse(visit: Anyone, q: str = "", cursor: str = "") -> Response:
    return await _shelves(visit, await visit.api.products(q.strip(), cursor), None, q.strip())


@router.get("/stores/{store_id}")
async def browse_store(visit: Anyone, store_id: Id, cursor: str = "") -> Response:
    store = await visit.api.store(store_id)
    return await _shelves(visit, await visit.api.products_of(store_id, cursor), store, "")


async def _shelves(visit: Visit, products: Page[Product], store: Store | None, q: str) -> Response:
    basket: Basket | None = await visit.optional(open_basket(visit)) if visit.user else None
    stores = {each.id: each for each in [*(await visit.api.stores()).items, *filter(None, [store])]}
    in_basket = {item.product_id: item.quantity for item in basket.items} if basket else {}
    return visit.page(
        "shop.html",
        products=products,
        stores=stores,
        store=store,
        q=q,
        basket=basket,
        in_basket=in_basket,
    )
