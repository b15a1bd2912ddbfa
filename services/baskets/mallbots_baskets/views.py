"""What a customer is shown of a basket."""

from datetime import datetime

from pydantic import Field

from mallbots_baskets.domain import Basket, Line
from mallbots_chassis.http.models import View
from mallbots_chassis.mapping import map_to
from mallbots_mall.lines import PricedLine, hold_for, total_of
from mallbots_mall.pricing import PriceList, StoreNotParticipating, UnknownProduct, is_too_little


class BasketItem(View):
    line_id: str = Field(description="The line keeps it in the order.")
    product_id: str
    store_id: str | None = None
    name: str
    unit_price: int | None = None
    price_when_added: int | None = Field(
        description="The `unit_price` when the product was put in, or at its checkout. "
        "Null if it was put in before release 0.3.0."
    )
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


def view_of(basket: Basket, prices: PriceList) -> BasketView:
    if checkout := basket.checkout:
        priced = list(checkout.items)
        items = [_available(x, x.unit_price, substitutable=x.terms.substitutes) for x in priced]
    else:
        priced, items = _at_todays_prices(basket, prices)
    return map_to(
        BasketView,
        basket,
        items=items,
        total=total_of(priced),
        hold_amount=hold_for(priced),
        least_order=prices.least_order,
        lacking=0 if checkout else prices.amount_lacking(priced),
        currency=(checkout or prices).currency,
        order_id=basket.id if checkout else None,
        expires_at=basket.due_at,
    )


def _at_todays_prices(
    basket: Basket, prices: PriceList
) -> tuple[list[PricedLine], list[BasketItem]]:
    """The lines that can be bought, and the views of all the lines."""
    priced, items = [], []
    for line in basket.lines:
        try:
            priced.append(prices.price(line))
        except (UnknownProduct, StoreNotParticipating) as refusal:
            items.append(_unavailable(line, prices, reason=refusal.code))
        else:
            sold = prices.catalogue.products[line.product_id].terms
            item = _available(priced[-1], line.price_when_added, substitutable=sold.substitutable)
            items.append(item)
    return priced, items


def _available(
    line: PricedLine, price_when_added: int | None, *, substitutable: bool
) -> BasketItem:
    others = {
        "price_when_added": price_when_added,
        "substitutable": substitutable,
        "too_little": is_too_little(line),
    }
    return BasketItem.model_validate(vars(line) | vars(line.terms) | others)


def _unavailable(line: Line, prices: PriceList, *, reason: str) -> BasketItem:
    product = prices.catalogue.products.get(line.product_id)
    return BasketItem(
        **vars(line),
        line_id=line.product_id,
        unit=product.terms.unit if product else "each",
        available=False,
        reason=reason,
    )
