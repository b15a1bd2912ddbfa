"""What a customer is shown of a basket."""

from datetime import datetime

from pydantic import Field

from mallbots_baskets.domain import Basket, Line
from mallbots_baskets.pricing import Catalogue
from mallbots_chassis.http.models import View
from mallbots_chassis.refusal import Refusal


class BasketItem(View):
    product_id: str
    store_id: str | None = None
    name: str
    unit_price: int | None = None
    quantity: int
    available: bool = Field(True, description="Whether it is on sale. Stock is checked later.")
    reason: str | None = Field(None, description="`unknown_product` or `store_not_participating`.")


class BasketView(View):
    id: str
    customer_id: str
    status: str = Field(description="open, checked_out, deleted or expired")
    items: list[BasketItem]
    total: int = Field(description="Of the available lines: at today's prices, or the checkout's.")
    currency: str
    order_id: str | None
    expires_at: datetime | None
    version: int


def view_of(basket: Basket, catalogue: Catalogue) -> BasketView:
    sold = basket.checkout
    items = (
        [BasketItem.model_validate(item) for item in sold.items]
        if sold
        else [_priced(line, catalogue) for line in basket.lines]
    )
    return BasketView(
        **vars(basket),
        items=items,
        total=sum((item.unit_price or 0) * item.quantity for item in items),
        currency=(sold or catalogue).currency,
        order_id=basket.id if sold else None,
        expires_at=basket.due_at,
    )


def _priced(line: Line, catalogue: Catalogue) -> BasketItem:
    try:
        return BasketItem.model_validate(catalogue.price(line))
    except Refusal as refusal:
        return BasketItem(**vars(line), available=False, reason=refusal.code)
