"""Messages out. An order's events are stored only through this, so none goes unannounced."""

from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.publishing import StreamPublisher
from mallbots_ordering.domain import Order, Status
from mallbots_ordering.messages import OrderEvent
from mallbots_ordering.tables import ORDERS


def order_event(order: Order) -> OrderEvent:
    return map_to(OrderEvent, order)


ORDER_PUBLISHER = StreamPublisher(
    ORDERS,
    event=order_event,
    name=lambda order: "created" if order.status is Status.PENDING else order.status,
)
