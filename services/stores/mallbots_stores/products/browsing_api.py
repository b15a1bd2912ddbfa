"""The routes by which anyone finds products."""

from typing import Annotated

from fastapi import Depends, Query, Request
from pydantic import Field

from mallbots_chassis.http.answers.paging import Page, Paging, from_query
from mallbots_chassis.http.auth import TOKEN_OPTIONAL, caller_if_any
from mallbots_chassis.http.models import View
from mallbots_chassis.http.router import Router
from mallbots_chassis.http.tokens import Unauthenticated
from mallbots_chassis.storage.transaction import Transaction
from mallbots_stores.access import stores_of
from mallbots_stores.products import queries
from mallbots_stores.products.domain import title_of
from mallbots_stores.products.queries import Condition, Filters, Search, Sort, Text
from mallbots_stores.products.shortlist import Shortlist
from mallbots_stores.products.views import ProductView
from mallbots_stores.tables import PRODUCT_LISTINGS, products

router = Router("products")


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


async def _off_sale_in(
    request: Request,
    off_sale: Annotated[
        bool, Query(description="With those of the caller's own stores that are not `on_sale`.")
    ] = False,
) -> Condition | None:
    """The stores whose goods are also found while they are off sale."""
    if not off_sale:
        return None
    if (caller := await caller_if_any(request)) is None:
        raise Unauthenticated("Goods that are off sale are for their store's team. Send a token.")
    return stores_of(caller)


@router.get("/products", openapi_extra=TOKEN_OPTIONAL)
def list_products(
    filters: Annotated[Filters, Depends(from_query(Filters))],
    off_sale_in: Annotated[Condition | None, Depends(_off_sale_in)],
    tx: Transaction,
    paging: Paging,
    sort: Annotated[Sort, Query(description="Without `q`, relevance is oldest.")] = "relevance",
    collapse: Annotated[bool, Query(description="One product for each group.")] = False,
) -> Page[FoundProduct]:
    """`q` ignores the order of words, case, accents and apostrophes."""
    search = Search(tx, filters, off_sale_in, sort, collapse=collapse)
    if search.needs_shortlist:
        wanted: list[Condition] = [products.c.id.in_(Shortlist(tx, search, paging).ids())]
    else:
        wanted = [*search.conditions(products), search.stands_for_its_group(products)]
    query, by = PRODUCT_LISTINGS.select.where(*wanted), search.order(products)
    page = paging.of(tx, query, FoundProduct.of_row, by=by, descending=search.descends)
    if collapse:
        _add_variants(tx, page.items)
    return page


@router.get("/products/categories")
def list_categories(tx: Transaction, paging: Paging, store_id: Text = None) -> Page[Category]:
    """Those that have something on sale, by name."""
    query = queries.categories(store_id)
    return paging.of(tx, query, Category.model_validate, by=[products.c.category])


def _add_variants(tx: Transaction, found: list[FoundProduct]) -> None:
    groups = [(each.store_id, each.group) for each in found if each.group]
    families = queries.variants_of(tx, groups)
    for product in found:
        if product.group and (family := families.get((product.store_id, product.group))):
            product.variants = Variants(
                title=title_of([each.name for each in family], product.group),
                ids=[each.id for each in family],
                lowest_price=min(each.price for each in family),
                highest_price=max(each.price for each in family),
            )
