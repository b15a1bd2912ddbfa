"""What ordering sends and reads."""

from datetime import datetime
from operator import not_
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, NonNegativeInt, PositiveInt

from mallbots_chassis.mapping import map_to
from mallbots_chassis.messages import Command, Event
from mallbots_mall.lines import (
    DEFAULT_TERMS,
    PricedGoods,
    PricedLine,
    Substitute,
    Terms,
    with_id_and_amounts,
)
from mallbots_ordering.domain import OrderStore, Readied
from mallbots_ordering.lines import OrderLine, PickedSubstitute


class OrderItem(BaseModel, from_attributes=True):
    line_id: str
    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int = Field(description="What the line costs as ordered.")
    picked: int | None
    picked_amount: int | None = Field(description="What the picked goods cost, once they are.")
    # Most lines have none of these, which are then left out.
    terms: Terms = Field(DEFAULT_TERMS, exclude_if=lambda terms: terms == DEFAULT_TERMS)
    substitute: Substitute | None = Field(
        None, description="Its amount is part of `picked_amount`.", exclude_if=not_
    )
    taken_off: int = Field(0, description="How many stayed at the counter.", exclude_if=not_)


class OrderEvent(Event):
    """An order as it now stands. `notes-erased` repeats its version, without the notes."""

    topic = "mallbots.ordering.events"
    type = "mallbots.order.*.v1"
    event_names = (
        "created",
        "approved",
        "rejected",
        "ready",
        "completed",
        "cancelled",
        "notes-erased",
    )

    code: str
    customer_id: str
    payment_id: str | None
    release_on_rejection: bool
    status: str
    reason: str | None
    reason_detail: str | None
    items: tuple[OrderItem, ...]
    stores: tuple[OrderStore, ...]
    total: int
    hold_amount: int = Field(description="What the card hold must cover.")
    picked_total: int | None
    currency: str
    created_at: datetime
    version: int
    slot_id: str | None = Field(None, description="Its start in UTC, and its minutes.")
    shelf: str | None = None
    chilled: bool = False


class ApproveOrder(Command):
    topic = "mallbots.ordering.commands"
    type = "mallbots.ordering.approve-order.v1"

    order_id: str


class RejectOrder(Command):
    topic = "mallbots.ordering.commands"
    type = "mallbots.ordering.reject-order.v1"

    order_id: str
    reason: str
    reason_detail: str | None = None


class BasketItem(BaseModel):
    line_id: str
    product_id: str
    store_id: str
    name: str
    unit_price: NonNegativeInt
    quantity: PositiveInt
    amount: NonNegativeInt
    terms: Terms | None = None

    def line(self) -> OrderLine:
        return OrderLine.unpicked(map_to(PricedLine, self, terms=self.terms or DEFAULT_TERMS))


class BasketCheckedOut(Event):
    topic = "mallbots.baskets.events"
    type = "mallbots.basket.checked-out.v1"

    customer_id: str
    payment_id: str | None
    release_on_rejection: bool = False
    slot_id: str | None = None
    items: list[Annotated[BasketItem, BeforeValidator(with_id_and_amounts)]]
    stores: list[OrderStore]
    currency: str
    # Releases before 0.3.0 sent none.
    product_versions: dict[str, int] = Field({})


class BasketNotesErased(BasketCheckedOut):
    type = "mallbots.basket.notes-erased.v1"


class PickedItem(BaseModel):
    line_id: str
    product_id: str
    picked: int
    substitute: PickedSubstitute | None = None


class ShoppingListCompleted(Event):
    topic = "mallbots.depot.events"
    type = "mallbots.shopping-list.completed.v1"

    items: list[Annotated[PickedItem, BeforeValidator(with_id_and_amounts)]]
    shelf: str | None = None
    chilled: bool = False

    def readied(self) -> Readied:
        return Readied(
            picked={item.line_id: item.picked for item in self.items},
            substitutes={item.line_id: item.substitute for item in self.items if item.substitute},
            shelf=self.shelf,
            chilled=self.chilled,
        )


class InvoicePaid(Event):
    topic = "mallbots.payments.events"
    type = "mallbots.invoice.paid.v1"

    taken_off: tuple[PricedGoods, ...] = ()


class InvoiceCancelled(Event):
    topic = "mallbots.payments.events"
    type = "mallbots.invoice.cancelled.v1"

    reason: str
