"""Browsing the stores."""

import asyncio
from typing import Literal

from fastapi import APIRouter, Response

from mallbots_console.answers import Basket, Store
from mallbots_console.shelves import choices_for, levels_of, levels_of_tiles
from mallbots_console.visit import Anyone, Id, Visit

router = APIRouter()

Sort = Literal["", "name", "price", "-price", "newest"]


@router.get("/")
async def browse(
    visit: Anyone, q: str = "", category: str = "", sort: Sort = "", cursor: str = ""
) -> Response:
    return await _shelves(visit, None, q.strip(), category, sort, cursor)


@router.get("/stores/{store_id}")
async def browse_store(
    visit: Anyone, store_id: Id, q: str = "", category: str = "", sort: Sort = "", cursor: str = ""
) -> Response:
    return await _shelves(visit, await visit.api.store(store_id), q.strip(), category, sort, cursor)


@router.get("/products/{product_id}")
async def show_product(visit: Anyone, product_id: Id, picture: int = 0) -> Response:
    product = await visit.api.product(product_id)
    variants, title = [product], product.name
    if product.group:
        variants = await visit.api.variants(product.store_id, product.group)
        tiles = await visit.api.products(store_id=product.store_id, group=product.group)
        title = next((tile.variants.title for tile in tiles.items if tile.variants), title)
    return visit.page(
        "product.html",
        product=product,
        title=title,
        picture=picture,
        store=await visit.api.store(product.store_id),
        choices=choices_for(product, variants),
        levels=await levels_of(visit, (each.id for each in (product, *variants))),
        basket=await _basket_of(visit),
    )


async def _shelves(
    visit: Visit, store: Store | None, q: str, category: str, sort: str, cursor: str
) -> Response:
    # A closed store's own page still shows its goods.
    among = {"store_id": store.id} if store else {"participating": "true"}
    products, stores, categories = await asyncio.gather(
        visit.api.products(q=q, category=category, sort=sort, cursor=cursor, **among),
        visit.api.stores(),
        visit.api.categories(store.id if store else ""),
    )
    return visit.page(
        "shop.html",
        products=products,
        levels=await levels_of_tiles(visit, products.items),
        stores={each.id: each for each in [*stores.items, *filter(None, [store])]},
        store=store,
        categories=_nearby([each.name for each in categories], category),
        q=q,
        category=category,
        sort=sort,
        basket=await _basket_of(visit),
    )


def _nearby(categories: list[str], chosen: str) -> list[str]:
    """The top ones and, in their places, those just inside the chosen one and its parents."""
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
    return await visit.optional(visit.api.current_basket()) if visit.user else None
