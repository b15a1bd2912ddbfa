"""What baskets answers."""

from typing import Self

from pydantic import BaseModel, Field, model_validator

from mallbots_console.answers.common import Started
from mallbots_mall.money import line_amount


class BasketItem(BaseModel):
    product_id: str
    name: str
    quantity: int
    available: bool
    store_id: str | None = None
    unit_price: int | None = None
    amount: int | None = None
    unit: str = "each"
    substitutes: bool = False
    substitutable: bool = False
    note: str | None = None
    min_age: int | None = None
    too_little: bool = False

    @model_validator(mode="after")
    def _priced(self) -> Self:
        """A pod of release 0.1.0 answers with no amount."""
        if self.amount is None and self.unit_price is not None:
            self.amount = line_amount(self.unit_price, self.quantity)
        return self


class Basket(Started):
    status: str
    items: list[BasketItem]
    total: int
    currency: str
    version: int
    hold_amount: int = Field(default_factory=lambda basket: basket["total"])
    least_order: int = 0
    lacking: int = 0


class Accepted(BaseModel):
    order_id: str
