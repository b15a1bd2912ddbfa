"""What a customer is shown of a basket."""

from datetime import datetime

from pydantic import Field

from mallbots_baskets.domain import Basket, Item, Line
from mallbots_baskets.pricing import Catalogue
from mallbots_chassis.http.models import View
from mallbots_chassis.refusal import Refusal
from mallbots_mall.least_order import amount_lacking, is_too_little


class BasketItem(View):
    line_id: str = Field(description="The line keeps it in the order.")
    product_id: str
    store_id: str | None = None
    name: str
    unit_price: int | None = None
    quantity: int
    amount: int | None = Field(None, description="What the line costs, if it is available.")
    available: bool = Field(True, description="Whether it is on sale. Stock is checked later.")
    reason: str | None = Field(None, description="`unknown_product` or `store_not_participating`.")
    unit: str = Field("each", description="each, or kg: the quantity is then in grams.")
    substitutes: bool = False
    substitutable: bool = Field(False, description="Whether its store allows substitutes.")
    note: str | None = None
    min_age: int | None = None
    too_little: bool = Field(False, description="Its weight is too small to cost anything.")


class BasketView(View):
    id: str
    customer_id: str
    status: str = Field(description="open, checked_out, deleted or expired")
    items: list[BasketItem]
    total: int = Field(description="Of the available lines: at today's prices, or the checkout's.")
    hold_amount: int = Field(description="What the card hold must cover.")
    least_order: int = Field(description="What a basket with any priced goods must come to.")
    lacking: int = Field(description="How much more it must cost before it can be checked out.")
    currency: str
    order_id: str | None
    expires_at: datetime | None
    version: int


def view_of(basket: Basket, catalogue: Catalogue) -> BasketView:
    sold = basket.checkout
    items = (
        [_available(item, item.terms.substitutes) for item in sold.items]
        if sold
        else [_priced(line, catalogue) for line in basket.lines]
    )
    priced = sold.items if sold else tuple(catalogue.on_sale(basket))
    return BasketView(
        id=basket.id,
        customer_id=basket.customer_id,
        status=basket.status,
        items=items,
        total=sum(item.amount or 0 for item in items),
        hold_amount=sum(item.most for item in priced),
        least_order=catalogue.least_order,
        lacking=0 if sold else amount_lacking(priced, catalogue.least_order),
        currency=(sold or catalogue).currency,
        order_id=basket.id if sold else None,
        expires_at=basket.due_at,
        version=basket.version,
    )


def _priced(line: Line, catalogue: Catalogue) -> BasketItem:
    try:
        item = catalogue.price(line)
    except Refusal as refusal:
        return BasketItem(
            line_id=line.line_id,
            product_id=line.product_id,
            name=line.name,
            quantity=line.quantity,
            available=False,
            reason=refusal.code,
        )
    return _available(item, catalogue.products[line.product_id].terms.substitutable)


def _available(item: Item, substitutable: bool) -> BasketItem:
    return BasketItem(
        line_id=item.line_id,
        product_id=item.product_id,
        store_id=item.store_id,
        name=item.name,
        unit_price=item.unit_price,
        quantity=item.quantity,
        amount=item.amount,
        unit=item.terms.unit,
        substitutes=item.terms.substitutes,
        substitutable=substitutable,
        note=item.terms.note,
        min_age=item.terms.min_age,
        too_little=is_too_little(item),
    )
