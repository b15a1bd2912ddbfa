"""A store's products and their stock. Each form makes one change, so an error changes nothing."""

from fastapi import APIRouter, Response

from mallbots_console.calls import Refused
from mallbots_console.outcome import Moved
from mallbots_console.pages.store.counts import typed_count
from mallbots_console.pages.store.editing import save
from mallbots_console.visit import Id, Merchant
from mallbots_mall.api import depot, stores
from mallbots_mall.api.calls import Page
from mallbots_mall.api.stores import OwnStore
from mallbots_mall.money import format_quantity

router = APIRouter(prefix="/merchant")


@router.get("")
async def show_stores(visit: Merchant, q: str = "", cursor: str = "") -> Response:
    needs_role, own = False, Page[OwnStore](items=[], next_cursor=None)
    if not (visit.user and visit.user.has("merchant")):
        needs_role = (await visit.read(stores.access())).needs_role
    try:
        own = await visit.read_page(stores.own_stores(q.strip()), cursor)
    except Refused as refusal:
        if refusal.status != 403:
            raise
    return visit.page("merchant.html", stores=own, q=q, needs_role=needs_role)


@router.get("/stores/{store_id}")
async def show_products(visit: Merchant, store_id: Id, q: str = "", cursor: str = "") -> Response:
    store = await visit.read(stores.own_store(store_id))
    matching = stores.products(store_id=store_id, q=q.strip(), off_sale=True)
    products = await visit.read_page(matching, cursor)
    ids = [product.id for product in products.items]
    counted = await visit.optional(visit.find(depot.stocks(ids))) if ids else None
    stocks = {stock.product_id: stock for stock in counted.items} if counted else {}
    return visit.page(
        "products.html",
        store=store,
        products=products,
        rows=[(product, stocks.get(product.id)) for product in products.items],
        q=q,
    )


@router.post("/stores/{store_id}/products")
async def add_product(visit: Merchant, store_id: Id) -> Response:
    sku, name, price = visit.text("sku"), visit.text("name"), visit.amount("price")
    unit = visit.text("unit") or "each"
    stock = typed_count(visit, "stock", unit)
    product = await visit.read(
        stores.add_product(store_id, sku, name, price, stock=stock, unit=unit)
    )
    return visit.back(f"{product.name} is on sale.")


@router.post("/products/{product_id}")
async def change_product(visit: Merchant, product_id: Id) -> Response:
    name = {"name": visit.text("name")} if "name" in visit.form else {}
    price = visit.amount("price")
    changes = {"price": price, **name}
    moved = await save(visit, product_id, changes, stores.change_product, stores.product)
    # The row has a count too, which this does not send.
    said = visit.settings.money(price, visit.settings.currency)
    return visit.back(f"Saved. The price is {said}.", moved)


@router.post("/products/{product_id}/sale")
async def put_on_or_off_sale(visit: Merchant, product_id: Id) -> Response:
    on_sale, product = visit.text("on_sale") == "yes", await visit.read(stores.product(product_id))
    call = stores.change_product(product_id, product.version, {"on_sale": on_sale})
    moved = Moved(of=product_id, before=product.version, after=(await visit.read(call)).version)
    state = "on sale" if on_sale else "off sale. It keeps its details and its stock"
    return visit.back(f"{product.name} is {state}.", moved)


@router.post("/stores/{store_id}/counts/{product_id}")
async def count_product(visit: Merchant, store_id: Id, product_id: Id) -> Response:
    product = await visit.read(stores.product(product_id))
    if (quantity := typed_count(visit, "quantity", product.unit)) is None:
        raise Refused.saying(422, "Enter what is on the shelf.", "quantity")
    counted = await visit.read(depot.count(store_id, "shelf", {product.sku: quantity}))
    said = f"Counted. {product.name}: {format_quantity(quantity, product.unit)} on the shelf."
    if short := len(counted.short_orders):
        warning = f"{said} Open orders that are now short: {short:,}."
        return visit.go_warned(visit.form_page, warning)
    return visit.back(said)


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
        "options": {name.strip(): value.strip() for name, _, value in lines},
        "tax_rate": visit.rate("tax_rate"),
        "barcode": visit.text("barcode") or None,
        "min_age": visit.number("min_age") or None,
        **{name: name in visit.form for name in ("perishable", "substitutable", "on_sale")},
    }
    moved = await save(visit, product_id, details, stores.change_product, stores.product)
    return visit.back("Saved.", moved)


@router.post("/stores/{store_id}/products/{product_id}/delete")
async def delete_product(visit: Merchant, store_id: Id, product_id: Id) -> Response:
    """It is gone already if the answer to an earlier press was lost."""
    if product := await visit.find(stores.product(product_id)):
        if product.version != visit.number("version"):
            raise Refused.saying(412, "Not deleted: it was changed elsewhere. Check it first.")
        await visit.send(stores.remove_product(product_id, product.version))
    return visit.go(f"/merchant/stores/{store_id}", "The product is deleted.")
