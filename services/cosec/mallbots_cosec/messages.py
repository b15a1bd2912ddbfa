"""The commands that cosec sends. The event that starts a saga is in that saga's file."""

from dataclasses import dataclass
from operator import not_

from pydantic import BaseModel, Field

from mallbots_chassis.messages import Command
from mallbots_mall.lines import Goods

REPLIES = "mallbots.cosec.replies"


@dataclass(frozen=True)
class Terms:
    """What a picker must know of a line."""

    unit: str
    barcode: str | None
    perishable: bool
    substitutes: bool
    note: str | None


class ListItem(BaseModel):
    line_id: str
    product_id: str
    store_id: str
    name: str
    quantity: int
    terms: Terms | None = Field(default=None, exclude_if=not_)


class Store(BaseModel):
    id: str
    name: str
    location: str


class AuthorizeCustomer(Command):
    """May this customer order?"""

    topic = "mallbots.customers.commands"
    type = "mallbots.customers.authorize-customer.v1"

    order_id: str
    customer_id: str


class CreateShoppingList(Command):
    """Reserve every line, or none."""

    topic = "mallbots.depot.commands"
    type = "mallbots.depot.create-shopping-list.v1"

    order_id: str
    items: list[ListItem]
    stores: list[Store]
    slot_id: str | None = Field(default=None, exclude_if=not_)


class ReserveSlot(Command):
    """Book a place in a pickup slot."""

    topic = "mallbots.depot.commands"
    type = "mallbots.depot.reserve-slot.v1"

    order_id: str
    slot_id: str


class ReleaseSlot(Command):
    """Give back the place that the order has booked, or will ask to."""

    topic = "mallbots.depot.commands"
    type = "mallbots.depot.release-slot.v1"

    order_id: str


class CancelShoppingList(Command):
    """Give back what the order has reserved, or will ask to."""

    topic = "mallbots.depot.commands"
    type = "mallbots.depot.cancel-shopping-list.v1"

    order_id: str


class InitiateShopping(Command):
    """Offer the list to the pickers, unless it is cancelled."""

    topic = "mallbots.depot.commands"
    type = "mallbots.depot.initiate-shopping.v1"

    order_id: str


class ConfirmPayment(Command):
    """Bind a hold that is this customer's, large enough and unused."""

    topic = "mallbots.payments.commands"
    type = "mallbots.payments.confirm-payment.v1"

    order_id: str
    customer_id: str
    payment_id: str | None
    total: int
    currency: str


class ReleasePayment(Command):
    """Release the hold that the order has bound, or will ask to."""

    topic = "mallbots.payments.commands"
    type = "mallbots.payments.release-payment.v1"

    order_id: str


class HandBackPayment(Command):
    """Unbind the hold that the order has bound, or will ask to, for another order to use."""

    topic = "mallbots.payments.commands"
    type = "mallbots.payments.hand-back-payment.v1"

    order_id: str


class ApproveOrder(Command):
    """Approve the order, unless it is cancelled."""

    topic = "mallbots.ordering.commands"
    type = "mallbots.ordering.approve-order.v1"

    order_id: str


class RejectOrder(Command):
    """Reject the order, unless it is cancelled."""

    topic = "mallbots.ordering.commands"
    type = "mallbots.ordering.reject-order.v1"

    order_id: str
    reason: str
    reason_detail: str | None


class RestockGoods(Command):
    """Put returned goods on sale again. It names all so far, so it can be repeated."""

    topic = "mallbots.depot.commands"
    type = "mallbots.depot.restock-goods.v1"

    order_id: str
    in_all: tuple[Goods, ...]


class TransferPayout(Command):
    """Send a store its money, once. The reply comes when the processor has answered."""

    topic = "mallbots.payments.commands"
    type = "mallbots.payments.transfer-payout.v1"

    payout_id: str
    store_id: str
    account: str
    amount: int
    currency: str


class ConfirmPayout(Command):
    """Book the payout as paid."""

    topic = "mallbots.ledger.commands"
    type = "mallbots.ledger.confirm-payout.v1"

    payout_id: str
    transfer_id: str


class FailPayout(Command):
    """Give the payout's amount back to its store's balance."""

    topic = "mallbots.ledger.commands"
    type = "mallbots.ledger.fail-payout.v1"

    payout_id: str
    failure: str
