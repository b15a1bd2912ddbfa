"""What a caller is shown of an order."""

from datetime import datetime

from pydantic import Field, model_validator

from mallbots_chassis.http.models import View
from mallbots_mall.fields import SlotView
from mallbots_ordering.lines import OrderLine


class SubstituteView(View):
    product_id: str
    name: str
    unit_price: int = Field(description="The lower of its own price and the line's.")
    quantity: int
    amount: int = Field(description="It is part of the line's `picked_amount`.")
    tax_rate: int
    min_age: int | None


class ItemView(View):
    line_id: str = Field(description="Names the line within its order.")
    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int = Field(description="What the line costs as ordered.")
    picked: int | None
    picked_amount: int | None = Field(description="What the picked goods cost, once they are.")
    unit: str = Field(description="each, or kg: the price is a kilogram's, and quantities grams.")
    tax_rate: int = Field(description="Included in the price. 2000 is 20%.")
    min_age: int | None
    substitutes: bool = Field(description="Whether both the customer and the store allow one.")
    note: str | None
    substitute: SubstituteView | None
    taken_off: int = Field(description="How many stayed at the counter, and are not in `picked`.")

    @model_validator(mode="before")
    @classmethod
    def _with_its_terms(cls, line: object) -> object:
        """A caller sees a line's terms among its other fields."""
        return vars(line) | vars(line.terms) if isinstance(line, OrderLine) else line


class QuoteView(View):
    items: list[ItemView]
    total: int
    hold_amount: int = Field(description="What the card hold must cover.")
    currency: str


class OrderView(View):
    id: str
    code: str
    customer_id: str
    payment_id: str | None
    release_on_rejection: bool
    status: str
    reason: str | None
    reason_detail: str | None
    items: list[ItemView]
    total: int
    hold_amount: int = Field(description="What the card hold must cover.")
    picked_total: int | None = Field(description="What the picked goods cost, once they are.")
    currency: str
    version: int
    created_at: datetime
    slot: SlotView | None
    shelf: str | None = Field(description="Where it waits at the depot.")
    chilled: bool
