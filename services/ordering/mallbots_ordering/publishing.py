"""Messages out. An order's events are stored only here, so that none goes unannounced."""

from collections.abc import Sequence

from mallbots_chassis.storage.transaction import Transaction
from mallbots_ordering.domain import Created, Order, OrderChange
from mallbots_ordering.messages import OrderEvent, OrderItem, OrderStore
from mallbots_ordering.tables import ORDERS


def start_order(tx: Transaction, created: Created) -> Order:
    order = ORDERS.start(tx, created)
    tx.publish(order_event(order), ORDERS.name_of(created))
    return order


def append_to_order(tx: Transaction, order: Order, events: Sequence[OrderChange]) -> Order:
    for event in events:
        order = ORDERS.append(tx, order, [event])
        tx.publish(order_event(order), ORDERS.name_of(event))
    return order


def order_event(order: Order) -> OrderEvent:
    return OrderEvent(
        id=order.id,
        code=order.code,
        customer_id=order.customer_id,
        payment_id=order.payment_id,
        release_on_rejection=order.release_on_rejection,
        status=order.status,
        reason=order.reason,
        reason_detail=order.reason_detail,
        items=tuple(map(OrderItem.of, order.items)),
        stores=tuple(map(OrderStore.of, order.stores)),
        total=order.total,
        hold_amount=order.hold_amount,
        picked_total=order.picked_total,
        currency=order.currency,
        created_at=order.created_at,
        version=order.version,
        slot_id=order.slot_id,
        shelf=order.shelf,
        chilled=order.chilled,
    )
