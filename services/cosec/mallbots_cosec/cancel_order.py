"""CancelOrder: give back the card hold, the goods and the slot of an order that is cancelled."""

from mallbots_chassis.messages import Event
from mallbots_chassis.sagas.plan import Plan, Step, Together
from mallbots_cosec import messages as m


class CancelledOrder(Event):
    topic = "mallbots.ordering.events"
    type = "mallbots.order.cancelled.v1"

    slot_id: str | None = None


def release_payment(order: CancelledOrder) -> m.ReleasePayment:
    return m.ReleasePayment(order_id=order.id)


def cancel_shopping_list(order: CancelledOrder) -> m.CancelShoppingList:
    return m.CancelShoppingList(order_id=order.id)


def release_slot(order: CancelledOrder) -> m.ReleaseSlot | None:
    return m.ReleaseSlot(order_id=order.id) if order.slot_id else None


# The order is cancelled already, so not even a refusal turns the saga back.
CANCEL_ORDER = Plan[CancelledOrder](
    "CancelOrder",
    CancelledOrder,
    Step(release_payment),
    Together(Step(cancel_shopping_list), Step(release_slot)),
    forward_only=True,
    revision=3,
)
