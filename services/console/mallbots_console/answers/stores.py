"""What stores answers."""

from pydantic import BaseModel


class Store(BaseModel):
    id: str
    name: str
    location: str
    participating: bool


class OwnStore(Store):
    version: int
    # A pod of release 0.1.0 answers with none of these.
    role: str = "owner"
    owner: str | None = None
    email: str | None = None
    legal_name: str | None = None
    address: str | None = None
    tax_number: str | None = None
    payout_account: str | None = None
    commission_rate: int | None = None

    @property
    def is_manager(self) -> bool:
        return self.role in ("owner", "manager")


class Member(BaseModel):
    subject: str
    role: str


class Product(BaseModel):
    id: str
    store_id: str
    sku: str
    name: str
    price: int
    currency: str
    version: int
    description: str | None = None
    # A pod of release 0.1.0 answers with none of these.
    category: str | None = None
    images: list[str] = []
    group: str | None = None
    options: dict[str, str] = {}
    unit: str = "each"
    tax_rate: int = 0
    barcode: str | None = None
    min_age: int | None = None
    perishable: bool = False
    substitutable: bool = True
    on_sale: bool = True


class Variants(BaseModel):
    title: str
    ids: list[str]
    lowest_price: int
    highest_price: int


class FoundProduct(Product):
    variants: Variants | None = None


class Presentation(BaseModel):
    description: str | None
    category: str | None
    images: list[str]
    group: str | None
    options: dict[str, str]


class Category(BaseModel):
    name: str


class ImportedRow(BaseModel):
    row: int
    sku: str
    name: str
    outcome: str
    price: int | None = None
    product_id: str | None = None
    stock: int | None = None
    note: str | None = None
    tracked: bool = False
    old_price: int | None = None


class Imported(BaseModel):
    created: int
    updated: int
    unchanged: int
    skipped: int
    currency: str
    ignored_columns: list[str]
    rows: list[ImportedRow]
    added_again: list[str] = []
