"""What ledger sends and reads."""

from datetime import date, datetime
from typing import Any

from pydantic import BaseModel, Field, model_validator

from mallbots_chassis.mapping import map_to
from mallbots_chassis.messages import Command, Event
from mallbots_ledger.domain.accounts import BankAccount, Commission, Seller
from mallbots_ledger.domain.commission_invoice import Issuer
from mallbots_ledger.domain.receipt import Tax
from mallbots_ledger.domain.sale import Order, Share
from mallbots_mall.lines import PricedGoods
from mallbots_mall.sold_lines import PickedItem, SoldLine


class ReceiptEvent(Event):
    """A store's receipt or credit note. It never changes."""

    topic = "mallbots.ledger.events"
    type = "mallbots.receipt.*.v1"
    event_names = ("issued",)

    kind: str = Field(description="receipt or credit_note", examples=["receipt"])
    store_id: str
    number: int
    order_id: str
    order_code: str
    customer_id: str
    seller: Seller
    lines: tuple[SoldLine, ...]
    gross: int
    taxes: tuple[Tax, ...]
    currency: str
    issued_at: datetime
    refund_id: str | None
    corrects: int | None = Field(None, description="The number of the document that it corrects.")
    issued_with: int = Field(
        1,
        description="How many documents were issued together, this one included. They share "
        "`order_id`, `refund_id` and `kind`.",
    )
    is_old: bool = Field(description="Its order was paid under release 0.1.0.")
    version: int


class CommissionInvoiceEvent(Event):
    """The mall's invoice or credit note to a store, for a month's commission. It never changes."""

    topic = "mallbots.ledger.events"
    type = "mallbots.commission-invoice.*.v1"
    event_names = ("issued",)

    kind: str = Field(description="invoice or credit_note", examples=["invoice"])
    number: int
    store_id: str
    month: date = Field(description="Its first day.")
    issuer: Issuer
    store: Seller
    gross: int
    tax: int
    commission_to_date: int = Field(description="All the store's, up to the month's end.")
    currency: str
    issued_at: datetime
    version: int


class PayoutEvent(Event):
    """A payout, named for its status."""

    topic = "mallbots.ledger.events"
    type = "mallbots.payout.*.v1"
    event_names = ("pending", "paid", "failed")

    store_id: str
    amount: int
    currency: str
    account: str | None = Field(description="At the processor. With none, a person pays it.")
    created_at: datetime
    status: str
    reference: str | None
    failure: str | None
    version: int
    bank_account: BankAccount | None = Field(None, description="For a restore. Pass it to nobody.")


class CalendarEvent(Event):
    """When the books opened, and on which days stores are paid."""

    topic = "mallbots.ledger.events"
    type = "mallbots.calendar.*.v1"
    event_names = ("set",)

    opening_date: date | None
    payout_days: tuple[str, ...]
    payout_day_of_month: int | None = None
    version: int


class ConfirmPayout(Command):
    topic = "mallbots.ledger.commands"
    type = "mallbots.ledger.confirm-payout.v1"

    payout_id: str
    transfer_id: str


class FailPayout(Command):
    topic = "mallbots.ledger.commands"
    type = "mallbots.ledger.fail-payout.v1"

    payout_id: str
    failure: str


class StoreVersion(BaseModel):
    id: str
    version: int = 0


class OrderCompleted(Event):
    topic = "mallbots.ordering.events"
    type = "mallbots.order.completed.v1"

    code: str
    customer_id: str
    items: tuple[PickedItem, ...]
    stores: tuple[StoreVersion, ...] = ()
    currency: str
    created_at: datetime

    def order(self) -> Order:
        sold = ((item.own_line(SoldLine), item.substitute_line(SoldLine)) for item in self.items)
        return map_to(
            Order,
            self,
            placed_at=self.created_at,
            lines=[line for pair in sold for line in pair if line],
            store_versions={store.id: store.version for store in self.stores},
        )


class OrderNotesErased(OrderCompleted):
    """Of an order with any status. Only a completed one has `items` here."""

    type = "mallbots.order.notes-erased.v1"

    status: str

    @model_validator(mode="before")
    @classmethod
    def _read_only_what_is_sold(cls, order: Any) -> Any:
        is_unsold = isinstance(order, dict) and order.get("status") != "completed"
        return order | {"items": ()} if is_unsold else order


class InvoicePaid(Event):
    topic = "mallbots.payments.events"
    type = "mallbots.invoice.paid.v1"

    amount: int
    waived: int
    # Release 0.1.0's events have none, which marks a sale that predates the books.
    paid_at: datetime | None = None


class RefundChanged(Event):
    """Release 0.1.0's events have none of the fields that have defaults."""

    topic = "mallbots.payments.events"
    type = "mallbots.refund.*.v1"
    is_copied = False

    order_id: str
    amount: int
    status: str
    created_at: datetime
    version: int
    lines: tuple[PricedGoods, ...] = ()
    borne_by: str | None = None
    shares: tuple[Share, ...] | None = None
    succeeded_at: datetime | None = None
    succeeded_as: int | None = None
    failed_as: int | None = None


class DisputesChanged(Event):
    topic = "mallbots.payments.events"
    type = "mallbots.disputes.*.v1"
    is_copied = False

    order_id: str
    open: int
    lost: int
    version: int


class BalanceTransactionRead(Event):
    topic = "mallbots.payments.events"
    type = "mallbots.balance-transaction.*.v1"

    version: int
    kind: str
    amount: int
    fee: int
    created_at: datetime
    available_at: datetime
    payment_id: str | None
    order_id: str | None
    payout_id: str | None
    store_id: str | None


class BalanceRead(Event):
    """The mall's balance, as the processor last gave it."""

    topic = "mallbots.payments.events"
    type = "mallbots.balance.*.v1"

    version: int
    available: int
    pending: int
    read_at: datetime


class TransferChanged(Event):
    """Its id is its payout's."""

    topic = "mallbots.payments.events"
    type = "mallbots.transfer.*.v1"

    version: int
    # `funds` or `account`. Release 0.2.0's transfers never waited.
    waits_for: str | None = None


class StoreChanged(Event):
    """Release 0.1.0's events have none of the fields that have defaults."""

    topic = "mallbots.stores.events"
    type = "mallbots.store.*.v1"

    name: str
    owner_id: str | None
    version: int
    members: dict[str, str] = Field({})
    legal_name: str | None = None
    address: str | None = None
    tax_number: str | None = None
    payout_account: str | None = None
    bank_account: BankAccount | None = None
    commissions: tuple[Commission, ...] = ()
