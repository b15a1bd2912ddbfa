"""A product, as every route answers with it."""

from typing import Any, Self

import sqlalchemy as sa
from pydantic import Field

from mallbots_chassis.http.models import Tagged
from mallbots_stores.products.domain import Product
from mallbots_stores.tables import PRODUCT_LISTINGS


class ProductView(Tagged):
    id: str
    store_id: str
    sku: str
    name: str
    description: str | None
    price: int = Field(description="Of one, or of a kilogram. It includes tax.")
    currency: str
    category: str | None
    images: list[str]
    group: str | None
    options: dict[str, str]
    unit: str = Field(description="each, or kg: its quantities and its stock are then grams.")
    tax_rate: int = Field(description="2000 is 20%.")
    barcode: str | None
    min_age: int | None
    perishable: bool
    substitutable: bool
    on_sale: bool

    @classmethod
    def of(cls, product: Product) -> Self:
        options = {"options": dict(product.options)}
        return cls.model_validate(vars(product) | vars(product.terms) | options)

    @classmethod
    def of_row(cls, row: sa.Row[Any]) -> Self:
        return cls.of(PRODUCT_LISTINGS.parse(row))
