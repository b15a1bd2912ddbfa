"""A store's products and their stock. Each form changes one thing, so an error changes nothing."""

import asyncio

from fastapi import APIRouter, Response

from mallbots_console.calls import Refused
from mallbots_console.visit import Id, Merchant
from mallbots_mall.api import depot, stores

router = APIRouter(prefix="/merchant")


@router.get("")
async def show_stores(visit: Merchant, q: str = "", cursor: str = "") -> Response:
    own = await visit.read_page(stores.own_stores(q.strip()), cursor)
    if not visit.is_scripted:
        visit.note_team()
    return visit.page("merchant.html", stores=own, q=q)


@router.get("/stores/{store_id}")
async def show_products(visit: Merchant, store_id: Id, q: str = "", cursor: str = "") -> Response:
    store = await visit.read(stores.own_store(store_id))
    matching = stores.products(store_id=store_id, q=q.strip(), off_sale=True)
    products = await visit.read_page(matching, cursor)
    asked = (visit.optional(visit.find(depot.stock(each.id))) for each in products.items)
    counts = await asyncio.gather(*asked)
    return visit.page(
        "products.html",
        store=store,
        products=products,
        rows=list(zip(products.items, counts, strict=True)),
        q=q,
    )


@router.post("/stores/{store_id}/products")
async def add_product(visit: Merchant, store_id: Id) -> Response:
    sku, name, price = visit.text("sku"), visit.text("name"), visit.amount("price")
    stock, unit = visit.number("stock"), visit.text("unit") or "each"
    product = await visit.read(
        stores.add_product(store_id, sku, name, price, stock=stock, unit=unit)
    )
    return visit.back(f"{product.name} is on sale.")


@router.post("/products/{product_id}")
async def change_product(visit: Merchant, product_id: Id) -> Response:
    name = {"name": visit.text("name")} if "name" in visit.form else {}
    changes = {"price": visit.amount("price"), **name}
    await visit.send(stores.change_product(product_id, visit.number("version") or 0, changes))
    return visit.back("Saved.")


@router.post("/stores/{store_id}/counts/{product_id}")
async def count_product(visit: Merchant, store_id: Id, product_id: Id) -> Response:
    if (quantity := visit.number("quantity")) is None:
        raise Refused.saying(422, "Enter how many are on the shelf.", "quantity")
    product = await visit.read(stores.product(product_id))
    counted = await visit.read(depot.count(store_id, "shelf", {product.sku: quantity}))
    short = len(counted.short_orders)
    return visit.back("Counted." + f" Open orders that are now short: {short}." * bool(short))


@router.get("/products/{product_id}/details")
async def show_details(visit: Merchant, product_id: Id, cursor: str = "") -> Response:
    product = await visit.read(stores.product(product_id))
    return visit.page(
        "details.html",
        product=product,
        store=await visit.read(stores.own_store(product.store_id)),
        categories=await visit.read_all(stores.categories()),
        movements=await visit.optional(visit.read_page(depot.movements(product_id), cursor)),
    )


@router.post("/products/{product_id}/details")
async def change_details(visit: Merchant, product_id: Id) -> Response:
    lines = (line.partition(":") for line in visit.text("options").splitlines() if line.strip())
    details = {
        "description": visit.text("description").replace("\r\n", "\n") or None,
        "category": visit.text("category") or None,
        "images": visit.text("images").split(),
        "group": visit.text("group") or None,
        "options": {name: value for name, _, value in lines},
    }
    await visit.send(stores.change_product(product_id, visit.number("version") or 0, details))
    return visit.back("Saved.")


@router.post("/products/{product_id}/terms")
async def change_terms(visit: Merchant, product_id: Id) -> Response:
    terms = {
        "tax_rate": visit.rate("tax_rate"),
        "barcode": visit.text("barcode") or None,
        "min_age": visit.number("min_age"),
        **{name: name in visit.form for name in ("perishable", "substitutable", "on_sale")},
    }
    await visit.send(stores.change_product(product_id, visit.number("version") or 0, terms))
    return visit.back("Saved.")


@router.post("/products/{product_id}/remove")
async def remove_product(visit: Merchant, product_id: Id) -> Response:
    await visit.send(stores.remove_product(product_id))
    return visit.back("The product is no longer on sale.")
