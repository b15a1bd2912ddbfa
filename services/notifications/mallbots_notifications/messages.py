"""What notifications reads, and the one event that it sends."""

from collections import Counter
from datetime import date, datetime
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from mallbots_chassis.mapping import map_to
from mallbots_chassis.messages import Event
from mallbots_mall.lines import PricedGoods, with_id_and_amounts
from mallbots_mall.pickup import DAYS
from mallbots_notifications.for_customers.bundles import Occasion
from mallbots_notifications.for_customers.orders import Item, Order, Substitute
from mallbots_notifications.for_customers.receipts import ReceiptLine, Seller, Tax


class WebhookEvent(Event):
    """A webhook's endpoint as it now stands. It lets a restore take the endpoint back."""

    topic = "mallbots.notifications.events"
    type = "mallbots.webhook.*.v1"
    event_names = ("changed", "removed")

    sealed: str | None = Field(
        description="Its address and secrets, encrypted with a key that only the database has. "
        "Null once it is removed."
    )
    events: tuple[str, ...]
    store_id: str | None
    created_at: datetime
    shows_secret: bool
    old_secret_ends_at: datetime | None
    disabled_at: datetime | None
    version: int


class Terms(BaseModel):
    unit: str = "each"
    min_age: int | None = None


class OrderedSubstitute(BaseModel):
    product_id: str
    name: str
    quantity: int
    amount: int
    min_age: int | None


class OrderedItem(BaseModel):
    line_id: str
    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int
    picked: int | None
    picked_amount: int | None
    terms: Terms = Terms()
    substitute: OrderedSubstitute | None = None

    def item(self) -> Item:
        other = self.substitute
        ages = self.terms.min_age if self.picked != 0 else None, other.min_age if other else None
        # Not `map_to`, which would be felt in an order of thousands of lines.
        return Item(
            name=self.name,
            quantity=self.quantity,
            picked=self.picked,
            amount=self.amount,
            unit=self.terms.unit,
            substitute=map_to(Substitute, other) if other else None,
            min_age=max(filter(None, ages), default=None),
        )


class OrderNews(Event):
    topic = "mallbots.ordering.events"

    code: str
    customer_id: str
    status: str
    reason: str | None
    reason_detail: str | None
    items: tuple[Annotated[OrderedItem, BeforeValidator(with_id_and_amounts)], ...]
    total: int
    picked_total: int | None
    currency: str
    created_at: datetime
    version: int
    slot_id: str | None = None

    def order(self) -> Order:
        return map_to(Order, self, items=[each.item() for each in self.items])


class OrderApproved(OrderNews):
    type = "mallbots.order.approved.v1"


class OrderReady(OrderNews):
    type = "mallbots.order.ready.v1"


class OrderRejected(OrderNews):
    type = "mallbots.order.rejected.v1"


class OrderCancelled(OrderNews):
    type = "mallbots.order.cancelled.v1"


class OrderCompleted(OrderNews):
    type = "mallbots.order.completed.v1"


class OrderNotesErased(Event):
    topic = "mallbots.ordering.events"
    type = "mallbots.order.notes-erased.v1"


class InvoiceChanged(Event):
    topic = "mallbots.payments.events"
    type = "mallbots.invoice.*.v1"
    is_copied = False

    customer_id: str
    status: str
    version: int
    # Release 0.1.0's events have neither.
    collect_by: datetime | None = None
    needs_card: bool = False


class ReceiptIssued(Event):
    topic = "mallbots.ledger.events"
    type = "mallbots.receipt.issued.v1"

    kind: str
    number: int
    order_id: str
    customer_id: str
    seller: Seller
    lines: tuple[ReceiptLine, ...]
    gross: int
    taxes: tuple[Tax, ...]
    issued_at: datetime
    # Its order was paid before the mall had a ledger.
    is_old: bool
    corrects: int | None = None
    refund_id: str | None = None
    issued_with: int = 1

    def occasion(self) -> Occasion:
        return Occasion(f"{self.kind}/{self.refund_id or 'sale'}", self.issued_with)


class ScheduleChanged(Event):
    topic = "mallbots.depot.events"
    type = "mallbots.pickup-schedule.*.v1"

    hours: dict[str, tuple[tuple[str, str], ...]]
    closed_dates: tuple[date, ...]
    place: str | None
    version: int

    def hours_on(self, day: date) -> tuple[tuple[str, str], ...]:
        return () if day in self.closed_dates else self.hours.get(DAYS[day.weekday()], ())


class StockChanged(Event):
    topic = "mallbots.depot.events"
    type = "mallbots.stock.*.v1"

    store_id: str | None = None
    on_hand: int | None = None
    reserved: int | None = None
    available: int | None = None
    level: str | None = None
    version: int


class StoreChanged(Event):
    topic = "mallbots.stores.events"
    type = "mallbots.store.*.v1"

    name: str
    owner_id: str | None
    email: str | None = None
    version: int


class ProductChanged(Event):
    topic = "mallbots.stores.events"
    type = "mallbots.product.*.v1"

    sku: str
    version: int


class Share(BaseModel):
    """A line that a refund falls on, and how much of it the customer gets back for that line."""

    line_id: str
    paid: int


class RefundSucceeded(Event):
    topic = "mallbots.payments.events"
    type = "mallbots.refund.succeeded.v1"

    order_id: str
    customer_id: str
    amount: int
    created_at: datetime
    # Release 0.1.0's events have neither.
    lines: tuple[PricedGoods, ...] = ()
    restock: bool = False
    # None in release 0.2.0's events too, and if release 0.1.0 opened the invoice.
    shares: tuple[Share, ...] | None = None

    def repaid_by_line(self) -> Counter[str]:
        """Every line that it concerns, even for nothing. Empty if the event does not tell."""
        repaid: Counter[str] = Counter()
        for goods in self.lines:
            # A return that has no shares gave back the price of its goods.
            repaid[goods.line_id] += goods.amount if self.shares is None else 0
        for share in self.shares or ():
            repaid[share.line_id] += share.paid
        return repaid


class CustomerChanged(Event):
    topic = "mallbots.customers.events"
    type = "mallbots.customer.*.v1"

    name: str | None
    email: str | None
    phone: str | None
    version: int
