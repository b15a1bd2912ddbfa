"""What payments sends and reads.

No event has text that a caller wrote, since the topic is kept for ever and no erasure reaches it.
"""

from datetime import datetime, timedelta

from pydantic import BaseModel, Field, PositiveInt

from mallbots_chassis.messages import Command, Event
from mallbots_mall.lines import PricedGoods
from mallbots_mall.pickup import slot_if_any
from mallbots_mall.sold_lines import PickedItem
from mallbots_payments.domain.balance import Kind
from mallbots_payments.domain.invoice import Invoice
from mallbots_payments.domain.lines import lines_of
from mallbots_payments.domain.shares import Share
from mallbots_payments.domain.transfer import WaitsFor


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
    # An earlier release's events may lack any of these.
    collect_by: datetime | None = None
    needs_card: bool = Field(False, description="It is open, and its hold cannot pay it.")
    taken_off: tuple[PricedGoods, ...] = Field(
        (), description="All that the counter has kept so far."
    )
    paid_at: datetime | None = None
    handed_over_at: datetime | None = None
    handed_over_by: str | None = None
    age_checked: bool = False
    payment_id: str | None = Field(None, description="The hold that is to pay it, or has.")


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
    # An earlier release's events may lack any of these.
    lines: tuple[PricedGoods, ...] = Field((), description="What came back, if it is a return.")
    restock: bool = False
    restocked: tuple[PricedGoods, ...] = Field(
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
    made_by: str | None = Field(None, description="A user's id, or `processor`.")
    processor_id: str | None = None
    failure: str | None = Field(None, description="In the processor's words.")
    is_accepted: bool = Field(
        False, description="The processor has accepted it as pending, so its goods are back."
    )
    succeeded_at: datetime | None = Field(None, description="Only if it was accepted first.")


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
    cancel_at: datetime | None = Field(None, description="An admin has given it up, from then on.")
    waits_for: WaitsFor | None = Field(
        None, description="The mall's `funds`, its store's `account`, or its own `cancellation`."
    )


class BalanceTransactionEvent(Event):
    """A change of the mall's balance at the processor. Its id is the processor's."""

    topic = "mallbots.payments.events"
    type = "mallbots.balance-transaction.*.v1"
    event_names = ("read",)

    kind: Kind = Field(description="`other` is another business's, or of an unknown type.")
    processor_type: str
    amount: int = Field(description="It adds this to the balance, less `fee`.")
    fee: int
    currency: str
    created_at: datetime
    available_at: datetime
    payment_id: str | None
    order_id: str | None = Field(description="Only this can differ in a later version.")
    payout_id: str | None
    store_id: str | None
    version: int


class BalanceEvent(Event):
    """The mall's balance at the processor, read just after its transactions."""

    topic = "mallbots.payments.events"
    type = "mallbots.balance.*.v1"
    event_names = ("read",)

    available: int
    pending: int = Field(description="What has yet to settle.")
    currency: str
    read_at: datetime
    version: int


class ConnectedAccountEvent(Event):
    """The account at the processor that a store's owner has set up, or has begun to."""

    topic = "mallbots.payments.events"
    type = "mallbots.connected-account.*.v1"
    event_names = ("changed",)

    store_id: str
    account: str
    can_be_paid: bool
    store_version: int = Field(description="The store's, when its owner last asked to set it up.")
    asked_at: datetime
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


class OrderReady(Event):
    topic = "mallbots.ordering.events"
    type = "mallbots.order.ready.v1"

    customer_id: str
    items: tuple[PickedItem, ...] = ()
    picked_total: int
    currency: str
    slot_id: str | None = None

    def invoice(self, payment_id: str | None, now: datetime, window: timedelta) -> Invoice:
        """Its pickup window opens now, or when the order's slot ends if that is later."""
        slot = slot_if_any(self.slot_id)
        collect_by = (max(now, slot.ends_at) if slot else now) + window
        return Invoice(
            id=self.id,
            customer_id=self.customer_id,
            payment_id=payment_id,
            amount=self.picked_total,
            currency=self.currency,
            collect_by=collect_by,
            due_at=collect_by,
            lines=tuple(line for item in self.items for line in lines_of(item)),
        )
