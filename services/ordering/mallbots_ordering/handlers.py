"""Messages in, and the picking deadline."""

from typing import Annotated

from mallbots_chassis.messaging import parking
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock
from mallbots_chassis.messaging.times import sent_at
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ordering.domain import Created, Order, Stop, code_of
from mallbots_ordering.erasure import erase_notes_of_customer, erase_notes_of_order
from mallbots_ordering.messages import (
    ApproveOrder,
    BasketCheckedOut,
    BasketNotesErased,
    CustomerChanged,
    InvoiceCancelled,
    InvoicePaid,
    ProductChanged,
    RejectOrder,
    ShoppingListCompleted,
    StoreChanged,
)
from mallbots_ordering.publishing import append_to_order, start_order
from mallbots_ordering.queries import copied_catalogue
from mallbots_ordering.settings import OrderingSettings
from mallbots_ordering.tables import ORDERS, PRODUCTS, STORES

handlers = Handlers()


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
    """The customer has been told its id, so there is always an order, if only a rejected one."""
    if known:
        return
    created = Created(
        id=basket.id,
        code=code_of(basket.id),
        customer_id=basket.customer_id,
        payment_id=basket.payment_id,
        items=tuple(each.item() for each in basket.items),
        stores=tuple(Stop(s.id, s.name, s.location, s.version) for s in basket.stores),
        currency=basket.currency,
        created_at=tx.now,
        release_on_rejection=basket.release_on_rejection,
        slot_id=basket.slot_id,
    )
    order = start_order(tx, created)
    if detail := _why_unavailable(tx, order, basket, settings.currency):
        append_to_order(tx, order, order.reject("unavailable", detail))


def _why_unavailable(
    tx: Transaction, order: Order, basket: BasketCheckedOut, currency: str
) -> str | None:
    if order.currency != currency:
        return f"The basket is in {order.currency}, and the mall sells in {currency}."
    withdrawn = copied_catalogue([item.product_id for item in order.items], tx).withdrawn(
        order.items,
        currency,
        product_versions=basket.product_versions,
        store_versions={store.id: store.version for store in basket.stores},
    )
    return f"{withdrawn.name} is no longer on sale." if withdrawn else None


@handlers.on
def approve_order(
    command: ApproveOrder,
    order: Annotated[Order, _OF_COMMAND],
    tx: Transaction,
    settings: OrderingSettings,
) -> None:
    append_to_order(tx, order, order.approve(pick_by=tx.now + settings.picking_deadline))


@handlers.on
def reject_order(
    command: RejectOrder, order: Annotated[Order, _OF_COMMAND], tx: Transaction
) -> None:
    append_to_order(tx, order, order.reject(command.reason, command.reason_detail))


@handlers.on
def note_what_was_picked(
    event: ShoppingListCompleted, order: Annotated[Order, _OF_EVENT], tx: Transaction
) -> None:
    append_to_order(tx, order, order.note_picked(event.readied()))


@handlers.on
def complete_paid_order(
    event: InvoicePaid, order: Annotated[Order, _OF_EVENT], tx: Transaction
) -> None:
    append_to_order(tx, order, order.note_paid(event.taken_off))


@handlers.on
def cancel_unpaid_order(
    event: InvoiceCancelled, order: Annotated[Order, _OF_EVENT], tx: Transaction
) -> None:
    append_to_order(tx, order, order.note_invoice_cancelled(event.reason))


@handlers.timer(ORDERS)
def cancel_unpicked_order(order: Order, tx: Transaction) -> None:
    append_to_order(tx, order, order.cancel("not_picked"))


@handlers.on
def copy_product(event: ProductChanged, tx: Transaction) -> None:
    PRODUCTS.keep(tx, event.product())


@handlers.on
def copy_store(event: StoreChanged, tx: Transaction) -> None:
    STORES.keep(tx, event.seller())


@handlers.on
def erase_notes_of_the_erased(customer: CustomerChanged, tx: Transaction) -> None:
    if erased_at := customer.last_erasure(sent_at(tx)):
        erase_notes_of_customer(tx, customer.id, until=erased_at, remind=customer.name is None)
    if customer.name is None:
        parking.forget_earlier(tx)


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
