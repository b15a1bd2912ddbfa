"""CreateOrder: check the customer and the card, reserve the goods and the slot, and approve."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from mallbots_chassis.mapping import map_to
from mallbots_chassis.messages import Event
from mallbots_chassis.sagas.plan import Failure, Plan, Step, Together
from mallbots_cosec import messages as m
from mallbots_mall.lines import with_id_and_amounts

# After a rejection for one of these reasons, the same card hold may pay for another order.
_HOLD_STAYS_USABLE = ("out_of_stock", "slot_full", "customer_not_authorized")


class PlacedOrder(Event):
    """It starts the saga, and is its data. Release 0.1.0 had none of the fields with defaults."""

    topic = "mallbots.ordering.events"
    type = "mallbots.order.created.v1"

    customer_id: str
    payment_id: str | None
    items: list[Annotated[m.ListItem, BeforeValidator(with_id_and_amounts)]]
    stores: list[m.Store]
    total: int
    currency: str
    hold_amount: int = Field(default_factory=lambda order: order["total"])
    release_on_rejection: bool = False
    slot_id: str | None = None


def reject_order(order: PlacedOrder, failure: Failure) -> m.RejectOrder:
    return m.RejectOrder(order_id=order.id, reason=failure.reason, reason_detail=failure.detail)


def authorize_customer(order: PlacedOrder) -> m.AuthorizeCustomer:
    return m.AuthorizeCustomer(order_id=order.id, customer_id=order.customer_id)


def confirm_payment(order: PlacedOrder) -> m.ConfirmPayment:
    return map_to(m.ConfirmPayment, order, order_id=order.id, total=order.hold_amount)


def free_hold(order: PlacedOrder, failure: Failure) -> m.HandBackPayment | m.ReleasePayment:
    if failure.reason in _HOLD_STAYS_USABLE and not order.release_on_rejection:
        return m.HandBackPayment(order_id=order.id)
    return m.ReleasePayment(order_id=order.id)


def create_shopping_list(order: PlacedOrder) -> m.CreateShoppingList:
    return map_to(m.CreateShoppingList, order, order_id=order.id)


def cancel_shopping_list(order: PlacedOrder, _: Failure) -> m.CancelShoppingList:
    return m.CancelShoppingList(order_id=order.id)


def reserve_slot(order: PlacedOrder) -> m.ReserveSlot | None:
    return m.ReserveSlot(order_id=order.id, slot_id=order.slot_id) if order.slot_id else None


def release_slot(order: PlacedOrder, _: Failure) -> m.ReleaseSlot | None:
    return m.ReleaseSlot(order_id=order.id) if order.slot_id else None


def approve_order(order: PlacedOrder) -> m.ApproveOrder:
    return m.ApproveOrder(order_id=order.id)


def initiate_shopping(order: PlacedOrder) -> m.InitiateShopping:
    return m.InitiateShopping(order_id=order.id)


# The card comes before the stock, so an order with no hold behind it reserves nothing.
CREATE_ORDER = Plan[PlacedOrder](
    "CreateOrder",
    PlacedOrder,
    Step(undo=reject_order),
    Together(
        Step(authorize_customer),
        Step(confirm_payment, undo=free_hold),
    ),
    Together(
        Step(create_shopping_list, undo=cancel_shopping_list),
        Step(reserve_slot, undo=release_slot),
    ),
    Step(approve_order, pivot=True),
    Step(initiate_shopping),
    revision=3,
    if_timed_out="The order was not approved in time.",
    if_aborted="An operator stopped the order.",
)
