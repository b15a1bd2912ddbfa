"""What a caller is shown of an order."""

from datetime import datetime

from pydantic import Field

from mallbots_chassis.http.models import View
from mallbots_ordering.domain import Order
from mallbots_ordering.lines import Item


class SlotView(View):
    id: str
    starts_at: datetime
    ends_at: datetime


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


def view_of(order: Order) -> OrderView:
    return OrderView(
        id=order.id,
        code=order.code,
        customer_id=order.customer_id,
        payment_id=order.payment_id,
        release_on_rejection=order.release_on_rejection,
        status=order.status,
        reason=order.reason,
        reason_detail=order.reason_detail,
        items=[item_view(item) for item in order.items],
        total=order.total,
        hold_amount=order.hold_amount,
        picked_total=order.picked_total,
        currency=order.currency,
        version=order.version,
        created_at=order.created_at,
        slot=SlotView.model_validate(order.slot) if order.slot_id else None,
        shelf=order.shelf,
        chilled=order.chilled,
    )


def item_view(item: Item) -> ItemView:
    return ItemView(
        line_id=item.line_id,
        product_id=item.product_id,
        store_id=item.store_id,
        name=item.name,
        unit_price=item.unit_price,
        quantity=item.quantity,
        amount=item.amount,
        picked=item.picked,
        picked_amount=item.picked_amount,
        unit=item.terms.unit,
        tax_rate=item.terms.tax_rate,
        min_age=item.terms.min_age,
        substitutes=item.terms.substitutes,
        note=item.terms.note,
        substitute=SubstituteView.model_validate(item.substitute) if item.substitute else None,
        taken_off=item.taken_off,
    )
