"""What payments sends and reads."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from pydantic import BaseModel, Field, PositiveInt

from mallbots_chassis.messages import Command, Event
from mallbots_mall.money import line_amount
from mallbots_mall.pickup import slot_if_any
from mallbots_payments.domain.lines import Goods, InvoiceLine
from mallbots_payments.domain.shares import Share


class InvoiceEvent(Event):
    """An invoice as it now stands, named for its status. Its id is its order's.

    It is `charged` once it has its money, and `paid` once its goods have been handed over too.
    """

    topic = "mallbots.payments.events"
    type = "mallbots.invoice.*.v1"
    event_names = ("open", "paying", "charged", "paid", "cancelled")

    customer_id: str
    status: str
    reason: str | None
    amount: int
    waived: int
    currency: str
    version: int
    # Release 0.1.0 sends none of these.
    collect_by: datetime | None = None
    needs_card: bool = Field(False, description="It is open, and its hold cannot pay it.")
    taken_off: tuple[Goods, ...] = Field((), description="All that the counter has kept so far.")
    paid_at: datetime | None = None
    handed_over_at: datetime | None = None
    handed_over_by: str | None = None
    age_checked: bool = False


class RefundEvent(Event):
    """A refund, named for its status. Keyed by its own id, so compaction keeps the invoice."""

    topic = "mallbots.payments.events"
    type = "mallbots.refund.*.v1"
    event_names = ("pending", "succeeded", "failed")

    order_id: str
    customer_id: str
    amount: int
    currency: str
    status: str
    created_at: datetime
    version: int
    # Release 0.1.0 sends none of these.
    lines: tuple[Goods, ...] = Field((), description="What came back, if it is a return.")
    restock: bool = False
    restocked: tuple[Goods, ...] = Field(
        (), description="With `restock`: all the order's returns that go on sale again, so far."
    )
    borne_by: str | None = Field(None, description="`mall` or a store's id.")
    shares: tuple[Share, ...] | None = Field(
        None,
        description="By line: how much less the customer has `paid`, and its store has `kept`. "
        "Null if the invoice has no lines, and in the events of earlier releases.",
    )
    succeeded_as: int | None = Field(None, description="Its turn among its invoice's refunds.")
    failed_as: int | None = Field(None, description="Likewise, if it failed after succeeding.")


class DisputesEvent(Event):
    """How much of a paid invoice is in open disputes, and how much has been lost in them."""

    topic = "mallbots.payments.events"
    type = "mallbots.disputes.*.v1"
    event_names = ("changed",)

    order_id: str
    open: int
    lost: int
    version: int


class TransferEvent(Event):
    """A payout's transfer, named for its status. It lets a restore take back a refusal."""

    topic = "mallbots.payments.events"
    type = "mallbots.transfer.*.v1"
    event_names = ("pending", "succeeded", "failed")

    store_id: str
    account: str
    amount: int
    currency: str
    status: str
    processor_id: str | None
    failure: str | None
    version: int


class TransferPayout(Command):
    topic = "mallbots.payments.commands"
    type = "mallbots.payments.transfer-payout.v1"

    payout_id: str
    store_id: str
    account: str
    amount: PositiveInt
    currency: str


class Transferred(BaseModel):
    transfer_id: str


class ConfirmPayment(Command):
    topic = "mallbots.payments.commands"
    type = "mallbots.payments.confirm-payment.v1"

    order_id: str
    customer_id: str
    payment_id: str | None
    total: int
    currency: str


class ReleasePayment(Command):
    topic = "mallbots.payments.commands"
    type = "mallbots.payments.release-payment.v1"

    order_id: str


class HandBackPayment(Command):
    topic = "mallbots.payments.commands"
    type = "mallbots.payments.hand-back-payment.v1"

    order_id: str


class OrderNotesErased(Event):
    topic = "mallbots.ordering.events"
    type = "mallbots.order.notes-erased.v1"


class CustomerChanged(Event):
    topic = "mallbots.customers.events"
    type = "mallbots.customer.*.v1"

    name: str | None
    version: int


class Terms(BaseModel):
    unit: str = "each"
    tax_rate: int = 0
    min_age: int | None = None


class Substitute(BaseModel):
    product_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int
    tax_rate: int
    min_age: int | None


class PickedItem(BaseModel):
    """Release 0.1.0 sent no `line_id` and no `picked_amount`."""

    line_id: str | None = None
    product_id: str
    store_id: str
    name: str
    unit_price: int
    picked: int
    picked_amount: int | None = None
    terms: Terms = Terms()
    substitute: Substitute | None = None

    def lines(self) -> Iterator[InvoiceLine]:
        """A substitute is a line of its own. It has the id of the order's, if that is free."""
        line_id, amount, other = (
            self.line_id or self.product_id,
            self.picked_amount,
            self.substitute,
        )
        if amount is None:
            amount = line_amount(self.unit_price, self.picked)
        if self.picked:
            yield InvoiceLine(
                line_id=line_id,
                product_id=self.product_id,
                store_id=self.store_id,
                name=self.name,
                unit_price=self.unit_price,
                quantity=self.picked,
                amount=amount - (other.amount if other else 0),
                unit=self.terms.unit,
                tax_rate=self.terms.tax_rate,
                min_age=self.terms.min_age,
            )
        if other:
            yield InvoiceLine(
                line_id=f"{line_id}-substitute" if self.picked else line_id,
                product_id=other.product_id,
                store_id=self.store_id,
                name=other.name,
                unit_price=other.unit_price,
                quantity=other.quantity,
                amount=other.amount,
                unit=self.terms.unit,
                tax_rate=other.tax_rate,
                min_age=other.min_age,
                stands_in_for=line_id,
            )


class OrderReady(Event):
    topic = "mallbots.ordering.events"
    type = "mallbots.order.ready.v1"

    customer_id: str
    items: tuple[PickedItem, ...] = ()
    picked_total: int
    currency: str
    slot_id: str | None = None

    def lines(self) -> tuple[InvoiceLine, ...]:
        return tuple(line for item in self.items for line in item.lines())

    def collect_by(self, now: datetime, window: timedelta) -> datetime:
        """The window opens when the order is ready, or when its slot ends if that is later."""
        slot = slot_if_any(self.slot_id)
        return (max(now, slot.ends_at) if slot else now) + window
