"""A product, as every route answers with it."""

from typing import Annotated

from pydantic import BeforeValidator

from mallbots_chassis.http.models import Tagged


class ProductView(Tagged):
    id: str
    store_id: str
    sku: str
    name: str
    description: str | None
    price: int
    currency: str
    category: str | None
    images: list[str]
    group: str | None
    options: Annotated[dict[str, str], BeforeValidator(lambda pairs: dict(pairs))]
