"""Stores, their teams and their products."""

from collections.abc import Mapping

from pydantic import BaseModel

from mallbots_mall.api.calls import Call, Created, Page
from mallbots_mall.store_roles import Role


class Store(BaseModel):
    id: str
    name: str
    location: str
    participating: bool


class BankAccount(BaseModel):
    holder: str
    number: str
    bank_code: str | None


class OwnStore(Store):
    version: int
    role: Role
    owner: str | None
    email: str | None
    legal_name: str | None
    address: str | None
    tax_number: str | None
    payout_account: str | None
    commission_rate: int | None
    scale_layouts: list[str]
    # Release 0.2.0 does not send it.
    bank_account: BankAccount | None = None

    @property
    def is_manager(self) -> bool:
        return self.role in (Role.OWNER, Role.MANAGER)


class Access(BaseModel):
    has_store: bool
    needs_role: bool


class Changed(BaseModel):
    version: int


class Member(BaseModel):
    subject: str
    role: str


def all_stores() -> Call[Page[Store]]:
    return Call(Page[Store], "stores", "GET /stores")


def store(id_: str) -> Call[Store]:
    return Call(Store, "stores", "GET /stores/{}", id_)


def access() -> Call[Access]:
    return Call(Access, "stores", "GET /stores/access")


def own_stores(q: str = "") -> Call[Page[OwnStore]]:
    return Call(Page[OwnStore], "stores", "GET /stores/mine", query={"q": q})


def own_store(id_: str) -> Call[OwnStore]:
    return Call(OwnStore, "stores", "GET /stores/{}/settings", id_)


def create_store(
    name: str, location: str, *, key: str | None = None, **details: object
) -> Call[Created]:
    body = {"name": name, "location": location, **details}
    return Call(Created, "stores", "POST /stores", json=body, key=key)


def change_store(id_: str, version: int | None, changes: Mapping[str, object]) -> Call[Changed]:
    return Call(Changed, "stores", "PATCH /stores/{}", id_, json=changes, version=version)


def members(store_id: str) -> Call[Page[Member]]:
    return Call(Page[Member], "stores", "GET /stores/{}/members", store_id)


def set_member(store_id: str, subject: str, role: str) -> Call[None]:
    return Call(None, "stores", "PUT /stores/{}/members/{}", store_id, subject, json={"role": role})


def remove_member(store_id: str, subject: str) -> Call[None]:
    return Call(None, "stores", "DELETE /stores/{}/members/{}", store_id, subject)


class ProductSummary(BaseModel):
    id: str
    store_id: str
    name: str
    price: int
    currency: str


class Product(ProductSummary):
    sku: str
    version: int
    description: str | None
    category: str | None
    images: list[str]
    group: str | None
    options: dict[str, str]
    unit: str
    tax_rate: int
    barcode: str | None
    min_age: int | None
    perishable: bool
    substitutable: bool
    on_sale: bool


class Variants(BaseModel):
    title: str
    ids: list[str]
    lowest_price: int
    highest_price: int


class Tile(Product):
    """A product that stands for its group of variants, if it is in one."""

    variants: Variants | None


class Category(BaseModel):
    name: str


def product(id_: str) -> Call[Product]:
    return Call(Product, "stores", "GET /products/{}", id_)


def products(**filters: object) -> Call[Page[Product]]:
    return Call(Page[Product], "stores", "GET /products", query=filters)


def tiles(**filters: str) -> Call[Page[Tile]]:
    return Call(Page[Tile], "stores", "GET /products", query={**filters, "collapse": True})


def categories(store_id: str | None = None) -> Call[Page[Category]]:
    return Call(Page[Category], "stores", "GET /products/categories", query={"store_id": store_id})


def export_products(store_id: str) -> Call[None]:
    return Call(None, "stores", "GET /stores/{}/products.csv", store_id)


def add_product(
    store_id: str, sku: str, name: str, price: int, *, key: str | None = None, **terms: object
) -> Call[ProductSummary]:
    body = {"sku": sku, "name": name, "price": price, **terms}
    return Call(ProductSummary, "stores", "POST /stores/{}/products", store_id, json=body, key=key)


def change_product(id_: str, version: int, changes: Mapping[str, object]) -> Call[Changed]:
    return Call(Changed, "stores", "PATCH /products/{}", id_, json=changes, version=version)


def remove_product(id_: str, version: int) -> Call[None]:
    return Call(None, "stores", "DELETE /products/{}", id_, version=version)
