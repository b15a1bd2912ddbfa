"""What ordering sends and reads."""

from datetime import datetime
from operator import not_

from pydantic import BaseModel, Field, NonNegativeInt, PositiveInt

from mallbots_chassis.messages import Command, Event
from mallbots_mall.money import line_amount
from mallbots_ordering.domain import Readied, Stop
from mallbots_ordering.lines import PLAIN, Item, Offered, Substitute, TakenOff, Terms
from mallbots_ordering.pricing import Product, ProductTerms, Seller


class OrderItem(BaseModel):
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
    terms: Terms | None = Field(None, exclude_if=not_)
    substitute: Substitute | None = Field(
        None, description="Its amount is part of `picked_amount`.", exclude_if=not_
    )
    taken_off: int = Field(0, description="How many stayed at the counter.", exclude_if=not_)

    @staticmethod
    def of(item: Item) -> "OrderItem":
        return OrderItem(
            line_id=item.line_id,
            product_id=item.product_id,
            store_id=item.store_id,
            name=item.name,
            unit_price=item.unit_price,
            quantity=item.quantity,
            amount=item.amount,
            picked=item.picked,
            picked_amount=item.picked_amount,
            terms=None if item.terms == PLAIN else item.terms,
            substitute=item.substitute,
            taken_off=item.taken_off,
        )


class OrderStore(BaseModel):
    id: str
    name: str
    location: str
    version: int = Field(0, description="The store's, as ordering knew it. 0 if not recorded.")

    @staticmethod
    def of(stop: Stop) -> "OrderStore":
        return OrderStore(id=stop.id, name=stop.name, location=stop.location, version=stop.version)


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
    """Release 0.1.0 sends no `line_id` and no `amount`."""

    line_id: str | None = None
    product_id: str
    store_id: str
    name: str
    unit_price: NonNegativeInt
    quantity: PositiveInt
    amount: NonNegativeInt | None = None
    terms: Terms | None = None

    def item(self) -> Item:
        amount = line_amount(self.unit_price, self.quantity) if self.amount is None else self.amount
        return Item(
            line_id=self.line_id or self.product_id,
            product_id=self.product_id,
            store_id=self.store_id,
            name=self.name,
            unit_price=self.unit_price,
            quantity=self.quantity,
            amount=amount,
            terms=self.terms or PLAIN,
        )


class BasketStore(BaseModel):
    id: str
    name: str
    location: str
    version: int


class BasketCheckedOut(Event):
    topic = "mallbots.baskets.events"
    type = "mallbots.basket.checked-out.v1"

    customer_id: str
    payment_id: str | None
    release_on_rejection: bool = False
    slot_id: str | None = None
    items: list[BasketItem]
    stores: list[BasketStore]
    currency: str
    # Releases before 0.3.0 send none.
    product_versions: dict[str, int] = Field({})


class BasketNotesErased(BasketCheckedOut):
    type = "mallbots.basket.notes-erased.v1"


class PickedItem(BaseModel):
    """Release 0.1.0 sends no `line_id`."""

    line_id: str | None = None
    product_id: str
    picked: int
    substitute: Offered | None = None


class ShoppingListCompleted(Event):
    topic = "mallbots.depot.events"
    type = "mallbots.shopping-list.completed.v1"

    items: list[PickedItem]
    shelf: str | None = None
    chilled: bool = False

    def readied(self) -> Readied:
        lines = {item.line_id or item.product_id: item for item in self.items}
        return Readied(
            picked={id_: item.picked for id_, item in lines.items()},
            substitutes={id_: item.substitute for id_, item in lines.items() if item.substitute},
            shelf=self.shelf,
            chilled=self.chilled,
        )


class InvoicePaid(Event):
    topic = "mallbots.payments.events"
    type = "mallbots.invoice.paid.v1"

    taken_off: tuple[TakenOff, ...] = ()


class InvoiceCancelled(Event):
    topic = "mallbots.payments.events"
    type = "mallbots.invoice.cancelled.v1"

    reason: str


class ProductChanged(Event):
    topic = "mallbots.stores.events"
    type = "mallbots.product.*.v1"

    store_id: str
    name: str
    price: int
    currency: str
    removed: bool
    version: int
    terms: ProductTerms | None = None

    def product(self) -> Product:
        return Product(
            id=self.id,
            store_id=self.store_id,
            name=self.name,
            price=self.price,
            currency=self.currency,
            version=self.version,
            removed=self.removed,
            terms=self.terms or ProductTerms(),
        )


class StoreChanged(Event):
    topic = "mallbots.stores.events"
    type = "mallbots.store.*.v1"

    name: str
    location: str
    participating: bool
    version: int

    def seller(self) -> Seller:
        return Seller(
            id=self.id,
            name=self.name,
            location=self.location,
            participating=self.participating,
            version=self.version,
        )


class CustomerChanged(Event):
    """Release 0.2.0 sends no `erased_at`. A null name then says that they are erased."""

    topic = "mallbots.customers.events"
    type = "mallbots.customer.*.v1"
    is_copied = False

    name: str | None
    erased_at: datetime | None = None

    def last_erasure(self, sent_at: datetime) -> datetime | None:
        return self.erased_at or (sent_at if self.name is None else None)
