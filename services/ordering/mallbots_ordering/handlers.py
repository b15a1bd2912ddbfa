"""Messages in, and the picking deadline."""

from typing import Annotated

from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.erased_customers import follow_erasures
from mallbots_ordering.domain import Order
from mallbots_ordering.erasure import erase_notes_of_customer, erase_notes_of_order
from mallbots_ordering.from_basket import start_order_of
from mallbots_ordering.messages import (
    ApproveOrder,
    BasketCheckedOut,
    BasketNotesErased,
    InvoiceCancelled,
    InvoicePaid,
    RejectOrder,
    ShoppingListCompleted,
)
from mallbots_ordering.publishing import ORDER_PUBLISHER
from mallbots_ordering.settings import OrderingSettings
from mallbots_ordering.tables import CATALOGUE, ORDERS

handlers = Handlers()
CATALOGUE.follow_stores(handlers)
follow_erasures(handlers, erase_notes_of_customer)

_OF_COMMAND = Lock(ORDERS, by=lambda command: command.order_id)
# A basket, a shopping list and an invoice each have their order's id.
_OF_EVENT = Lock(ORDERS, by=lambda event: event.id)


@handlers.on
def order_the_basket(
    basket: BasketCheckedOut,
    known: Annotated[Order | None, _OF_EVENT],
    tx: Transaction,
    settings: OrderingSettings,
) -> None:
    if known is None:
        start_order_of(tx, basket, settings.currency)


@handlers.on
def approve_order(
    command: ApproveOrder,
    order: Annotated[Order, _OF_COMMAND],
    tx: Transaction,
    settings: OrderingSettings,
) -> None:
    ORDER_PUBLISHER.append(tx, order, order.approve(pick_by=tx.now + settings.picking_deadline))


@handlers.on
def reject_order(
    command: RejectOrder, order: Annotated[Order, _OF_COMMAND], tx: Transaction
) -> None:
    ORDER_PUBLISHER.append(tx, order, order.reject(command.reason, command.reason_detail))


@handlers.on
def note_what_was_picked(
    event: ShoppingListCompleted, order: Annotated[Order, _OF_EVENT], tx: Transaction
) -> None:
    ORDER_PUBLISHER.append(tx, order, order.note_picked(event.readied()))


@handlers.on
def complete_paid_order(
    event: InvoicePaid, order: Annotated[Order, _OF_EVENT], tx: Transaction
) -> None:
    ORDER_PUBLISHER.append(tx, order, order.note_paid(event.taken_off))


@handlers.on
def cancel_unpaid_order(
    event: InvoiceCancelled, order: Annotated[Order, _OF_EVENT], tx: Transaction
) -> None:
    ORDER_PUBLISHER.append(tx, order, order.note_invoice_cancelled(event.reason))


@handlers.timer(ORDERS)
def cancel_unpicked_order(order: Order, tx: Transaction) -> None:
    ORDER_PUBLISHER.append(tx, order, order.cancel("not_picked"))


@handlers.on
def erase_notes_of_the_basket(
    basket: BasketNotesErased,
    known: Annotated[Order | None, _OF_EVENT],
    tx: Transaction,
    settings: OrderingSettings,
) -> None:
    """Its checkout may have come after the customer's erasure, or may have been compacted away."""
    order_the_basket(basket, known, tx, settings)
    erase_notes_of_order(tx, basket.id)
