"""Browsing the stores."""

import asyncio
from typing import Literal

from fastapi import APIRouter, Response

from mallbots_console.pages.customer.variants import choices_for
from mallbots_console.pages.lookups import levels_of, levels_of_tiles
from mallbots_console.visit import Anyone, Id, Visit
from mallbots_mall.api import baskets, stores
from mallbots_mall.api.baskets import Basket

router = APIRouter()

Sort = Literal["", "name", "price", "-price", "newest"]


@router.get("/")
async def browse(
    visit: Anyone, q: str = "", category: str = "", sort: Sort = "", cursor: str = ""
) -> Response:
    return await visit.shared(lambda: _shelves(visit, None, q.strip(), category, sort, cursor))


@router.get("/stores/{store_id}")
async def browse_store(
    visit: Anyone, store_id: Id, q: str = "", category: str = "", sort: Sort = "", cursor: str = ""
) -> Response:
    return await visit.shared(lambda: _shelves(visit, store_id, q.strip(), category, sort, cursor))


@router.get("/products/{product_id}")
async def show_product(visit: Anyone, product_id: Id, picture: int = 0) -> Response:
    return await visit.shared(lambda: _product(visit, product_id, picture))


async def _product(visit: Visit, product_id: str, picture: int) -> Response:
    product = await visit.read(stores.product(product_id))
    variants, title = [product], product.name
    if product.group:
        in_its_group = {"store_id": product.store_id, "group": product.group}
        variants = await visit.read_all(stores.products(**in_its_group))
        tiles = await visit.read_page(stores.tiles(**in_its_group))
        title = next((tile.variants.title for tile in tiles.items if tile.variants), title)
    return visit.page(
        "product.html",
        product=product,
        title=title,
        picture=picture,
        store=await visit.read(stores.store(product.store_id)),
        choices=choices_for(product, variants),
        levels=await levels_of(visit, (each.id for each in (product, *variants))),
        basket=await _basket_of(visit),
    )


async def _shelves(
    visit: Visit, store_id: str | None, q: str, category: str, sort: str, cursor: str
) -> Response:
    store = await visit.read(stores.store(store_id)) if store_id else None
    # A closed store's own page still shows its goods.
    among = {"store_id": store.id} if store else {"participating": "true"}
    products, every_store, categories = await asyncio.gather(
        visit.read_page(stores.tiles(q=q, category=category, sort=sort, **among), cursor),
        visit.read_all(stores.all_stores()),
        visit.read_all(stores.categories(store_id)),
    )
    return visit.page(
        "shop.html",
        products=products,
        levels=await levels_of_tiles(visit, products.items),
        stores={each.id: each for each in [*every_store, *filter(None, [store])]},
        store=store,
        categories=_nearby([each.name for each in categories], category),
        q=q,
        category=category,
        sort=sort,
        basket=await _basket_of(visit),
    )


def _nearby(categories: list[str], chosen: str) -> list[str]:
    """The menu: the top categories, with the chosen one and its parents opened by one level."""
    paths = [name.split(" > ") for name in categories]
    opened = chosen.split(" > ")
    return list(
        dict.fromkeys(
            " > ".join(path[: depth + 1])
            for path in paths
            for depth in range(len(path))
            if path[:depth] == opened[:depth]
        )
    )


async def _basket_of(visit: Visit) -> Basket | None:
    return await visit.optional(visit.find(baskets.current_basket())) if visit.user else None
