"""The routes of products."""

from dataclasses import replace
from typing import Annotated

from fastapi import Depends
from pydantic import Field, StrictBool

from mallbots_chassis.http.answers.event_history import StoredEvent, history_of
from mallbots_chassis.http.answers.paging import Page, Paging
from mallbots_chassis.http.auth import TOKEN_OPTIONAL, Caller, Principal, caller_if_any
from mallbots_chassis.http.etags import IfMatch, require_match
from mallbots_chassis.http.models import UNCHANGED, Body, Id, Name, View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Answer, Router
from mallbots_chassis.ids import new_id
from mallbots_chassis.refusal import NotFound
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.fields import Money, Rate
from mallbots_mall.money import Unit
from mallbots_mall.settings import MallSettings
from mallbots_stores import old_prices, skus
from mallbots_stores.api.access import (
    MANAGERS,
    PRICERS,
    Keeper,
    is_in_the_team,
    must_be,
    role_in,
)
from mallbots_stores.api.stores import StoreView
from mallbots_stores.api.views import ProductView
from mallbots_stores.catalogue.amounts import MAX_COUNT
from mallbots_stores.domain import Product, ProductAdded, Role, SkuTaken, Terms
from mallbots_stores.presentation import (
    ADDRESS,
    BARCODE,
    MAX_ADDRESS,
    MAX_AGE,
    MAX_IMAGES,
    MAX_OPTIONS,
)
from mallbots_stores.publishing import (
    append_to_product,
    start_product,
)
from mallbots_stores.queries import is_listed
from mallbots_stores.tables import PRODUCT_LISTINGS, PRODUCTS, STORE_LISTINGS, owner_id, products

router = Router("products")

Description = Annotated[str, Field(max_length=20_000)]
Images = Annotated[
    tuple[Annotated[str, Field(max_length=MAX_ADDRESS, pattern=ADDRESS)], ...],
    Field(max_length=MAX_IMAGES, description="Web addresses, the main one first."),
]
Group = Annotated[Name, Field(description="A store's products of one group are variants.")]
Options = Annotated[dict[Name, Name], Field(max_length=MAX_OPTIONS, examples=[{"Size": "M"}])]


class WithTerms(Body):
    unit: Unit = Field("each", description="With kg, the price is a kilogram's. It cannot change.")
    tax_rate: Rate = 0
    barcode: str | None = Field(None, pattern=BARCODE)
    min_age: int | None = Field(None, strict=True, ge=0, le=MAX_AGE, description="0 is none.")
    perishable: StrictBool = Field(False, description="Once picked, it is never restocked.")
    substitutable: StrictBool = Field(True, description="Whether a picker may bring another.")
    on_sale: StrictBool = Field(True, description="If not, it keeps its SKU and its stock.")

    def terms(self, before: Terms) -> Terms:
        given = self.model_dump(exclude_unset=True, include=set(WithTerms.model_fields))
        terms = replace(before, **given)
        return replace(terms, min_age=terms.min_age or None)


class NewProduct(WithTerms):
    sku: Name
    name: Name
    price: Money
    description: Description | None = None
    category: Name | None = None
    images: Images = ()
    group: Group | None = None
    options: Options = Field({})
    stock: int | None = Field(
        None, strict=True, ge=0, le=MAX_COUNT, description="It is counted from the first moment."
    )


class ProductChanges(WithTerms):
    """What is left out stays as it is."""

    sku: Name = UNCHANGED
    name: Name = UNCHANGED
    price: Money = UNCHANGED
    description: Description | None = UNCHANGED
    category: Name | None = UNCHANGED
    images: Images = UNCHANGED
    group: Group | None = UNCHANGED
    options: Options = UNCHANGED


class Lookup(Body):
    ids: list[Id] = Field(max_length=2000)


class FoundStore(StoreView):
    owned: bool = Field(description="Whether the caller owns it.")
    role: str | None = Field(description="The caller's in it: owner, manager, clerk or till.")


class Found(View):
    products: list[ProductView]
    stores: list[FoundStore]


@router.post("/stores/{store_id}/products", status_code=201, responses=refuses(SkuTaken))
def add_product(
    store_id: str,
    body: NewProduct,
    caller: Keeper,
    tx: Transaction,
    answer: Answer,
    settings: MallSettings,
) -> ProductView:
    must_be(MANAGERS, STORE_LISTINGS.read(tx, store_id), caller)
    _require_free(tx, store_id, body.sku)
    left_behind = skus.left_behind(tx, store_id, [body.sku])
    added = ProductAdded(
        id=new_id(),
        store_id=store_id,
        sku=body.sku,
        name=body.name,
        description=body.description,
        price=body.price,
        currency=settings.currency,
        category=body.category,
        images=body.images,
        group=body.group,
        options=tuple(body.options.items()),
        first_count=body.stock,
        terms=body.terms(Terms()),
        continues=left_behind.get((skus.as_seen(body.sku), body.unit)),
    )
    answer.headers["Location"] = f"/api/v1/products/{added.id}"
    return ProductView.of(old_prices.trust(tx, start_product(tx, added)))


@router.get("/stores/{store_id}/products", openapi_extra=TOKEN_OPTIONAL)
def list_store_products(
    store_id: str,
    caller: Annotated[Principal | None, Depends(caller_if_any)],
    tx: Transaction,
    paging: Paging,
) -> Page[ProductView]:
    """Those on sale. The store's team and admins also get those that are off sale."""
    query = PRODUCT_LISTINGS.select.where(
        products.c.store_id == STORE_LISTINGS.read(tx, store_id).id,
        is_listed(products, off_sale_in=is_in_the_team(caller)),
    )
    return paging.of(tx, query, ProductView.of_row, by=[products.c.id])


@router.post("/products/lookup")
def look_up_products(body: Lookup, caller: Caller, tx: Transaction) -> Found:
    """Many products with their stores, in one call. Those that are removed are left out."""
    on_sale = [p for p in PRODUCT_LISTINGS.read_all(tx, body.ids).values() if not p.removed]
    their_stores = STORE_LISTINGS.read_all(tx, {product.store_id for product in on_sale})
    return Found(
        products=[ProductView.of(product) for product in on_sale],
        stores=[
            FoundStore(
                id=store.id,
                name=store.name,
                location=store.location,
                participating=store.participating,
                version=store.version,
                legal_name=store.legal_name,
                address=store.address,
                tax_number=store.tax_number,
                owned=owner_id(store) == caller.id,
                role=role_in(store, caller),
            )
            for store in their_stores.values()
        ],
    )


@router.get("/products/{product_id}")
def get_product(product_id: str, tx: Transaction) -> ProductView:
    return ProductView.of(_on_sale(PRODUCT_LISTINGS.read(tx, product_id)))


@router.patch("/products/{product_id}", responses=refuses(SkuTaken))
def change_product(
    product_id: str,
    body: ProductChanges,
    caller: Keeper,
    tx: Transaction,
    settings: MallSettings,
    if_match: IfMatch = None,
) -> ProductView:
    changes = body.given()
    roles = PRICERS if changes.keys() == {"price"} else MANAGERS
    product = _on_sale(_own(tx, PRODUCTS.lock(tx, product_id), caller, roles))
    require_match(if_match, product.version)
    if skus.as_seen(changes.get("sku", product.sku)) != skus.as_seen(product.sku):
        _require_free(tx, product.store_id, body.sku)
    if "price" in changes:
        changes["currency"] = settings.currency
    if "options" in changes:
        changes["options"] = tuple(body.options.items())
    changes = {name: changes[name] for name in changes.keys() - WithTerms.model_fields.keys()}
    changes["terms"] = body.terms(product.terms)
    changed = append_to_product(tx, product, product.change(**changes))
    # A form sends back the price that it showed, which says nothing about that price.
    if (changed.price, changed.currency) != (product.price, product.currency):
        old_prices.trust(tx, changed)
    return ProductView.of(changed)


@router.delete("/products/{product_id}", status_code=204)
def remove_product(
    product_id: str, caller: Keeper, tx: Transaction, if_match: IfMatch = None
) -> None:
    """Orders that hold it go on. A product that is added with its SKU gets its stock."""
    product = _own(tx, PRODUCTS.lock(tx, product_id), caller)
    require_match(if_match, product.version)
    append_to_product(tx, product, product.remove())


@router.get("/products/{product_id}/history")
def get_product_history(
    product_id: str, caller: Keeper, tx: Transaction, paging: Paging
) -> Page[StoredEvent]:
    _own(tx, PRODUCT_LISTINGS.read(tx, product_id), caller)
    return history_of(tx, PRODUCTS, product_id, paging)


def _own(
    tx: Transaction, product: Product, caller: Principal, roles: tuple[Role, ...] = MANAGERS
) -> Product:
    must_be(roles, STORE_LISTINGS.read(tx, product.store_id), caller, product.id)
    return product


def _on_sale(product: Product) -> Product:
    if product.removed:
        raise NotFound("product", product.id)
    return product


def _require_free(tx: Transaction, store_id: str, sku: str) -> None:
    # Of two that pass this at once, the unique index stops one, which runs again and fails here.
    if holder := skus.find(tx, store_id, [sku]).get(sku):
        raise SkuTaken(f"Product {holder.id} has the SKU {sku!r}.", product_id=holder.id)
