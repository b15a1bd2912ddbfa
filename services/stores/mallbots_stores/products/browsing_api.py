"""The routes by which anyone finds products."""

from typing import Annotated

from fastapi import Depends, Query, Request
from pydantic import Field

from mallbots_chassis.http.answers.paging import Page, Paging
from mallbots_chassis.http.auth import TOKEN_OPTIONAL, caller_if_any
from mallbots_chassis.http.models import Id, View
from mallbots_chassis.http.router import Router
from mallbots_chassis.http.tokens import Unauthenticated
from mallbots_chassis.refusal import Invalid
from mallbots_chassis.storage.transaction import Transaction
from mallbots_stores.access import stores_of
from mallbots_stores.products.domain import title_of
from mallbots_stores.products.queries import Filters, Search, Sort, categories, variants_of
from mallbots_stores.products.views import ProductView
from mallbots_stores.tables import products

router = Router("products")

Text = Annotated[str | None, Query(max_length=200)]


class Variants(View):
    title: str = Field(description="What their names have in common.")
    ids: list[str]
    lowest_price: int
    highest_price: int


class FoundProduct(ProductView):
    variants: Variants | None = Field(None, description="With `collapse`, the whole of its group.")


class Category(View):
    name: str = Field(description="Its levels have ` > ` between them, as in `Clothes > Shirts`.")
    products: int


async def _filters(
    request: Request,
    ids: Annotated[
        list[Id] | None, Query(alias="id", max_length=200, description="May be repeated.")
    ] = None,
    q: Annotated[
        str,
        Query(max_length=200, description="Words of a name, SKU, description, category or store."),
    ] = "",
    category: Annotated[str | None, Query(max_length=200, description="With those in it.")] = None,
    store_id: Text = None,
    group: Text = None,
    sku: Text = None,
    participating: Annotated[bool | None, Query(description="Of its store.")] = None,
    barcode: Annotated[str | None, Query(max_length=64, description="Needs `store_id`.")] = None,
    off_sale: Annotated[
        bool, Query(description="With those of the caller's own stores that are not `on_sale`.")
    ] = False,
) -> Filters:
    if barcode is not None and store_id is None:
        raise Invalid(("barcode", "give a store_id with it"))
    caller = await caller_if_any(request) if off_sale else None
    if off_sale and caller is None:
        raise Unauthenticated("Goods that are off sale are for their store's team. Send a token.")
    return Filters(
        ids=ids,
        q=q,
        category=category,
        store_id=store_id,
        group=group,
        sku=sku,
        participating=participating,
        barcode=barcode,
        off_sale_in=stores_of(caller) if off_sale else None,
    )


@router.get("/products", openapi_extra=TOKEN_OPTIONAL)
def list_products(
    filters: Annotated[Filters, Depends(_filters)],
    tx: Transaction,
    paging: Paging,
    sort: Annotated[Sort, Query(description="Without `q`, relevance is oldest.")] = "relevance",
    collapse: Annotated[bool, Query(description="One product for each group.")] = False,
) -> Page[FoundProduct]:
    """`q` ignores the order of words, case, accents and apostrophes."""
    search = Search(tx, filters)
    query, (by, descending) = search.query(collapse=collapse), search.order(sort)
    page = paging.of(tx, query, FoundProduct.of_row, by=by, descending=descending)
    if collapse:
        _add_variants(tx, page.items)
    return page


@router.get("/products/categories")
def list_categories(tx: Transaction, paging: Paging, store_id: Text = None) -> Page[Category]:
    """Those that have something on sale, by name."""
    return paging.of(tx, categories(store_id), Category.model_validate, by=[products.c.category])


def _add_variants(tx: Transaction, found: list[FoundProduct]) -> None:
    families = variants_of(tx, [(each.store_id, each.group) for each in found if each.group])
    for product in found:
        if product.group and (family := families.get((product.store_id, product.group))):
            product.variants = Variants(
                title=title_of([each.name for each in family], product.group),
                ids=[each.id for each in family],
                lowest_price=min(each.price for each in family),
                highest_price=max(each.price for each in family),
            )
