"""After a restore. An order's newest event holds its whole state, and so tells its history."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import Annotated

import sqlalchemy as sa
from pydantic import BeforeValidator

from mallbots_chassis.mapping import map_to
from mallbots_chassis.restore.recovery import Recovery
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.lines import PricedGoods, PricedLine, with_id_and_amounts
from mallbots_ordering.domain import (
    Cancelled,
    Completed,
    Created,
    Order,
    OrderChange,
    Readied,
    Rejected,
    Status,
)
from mallbots_ordering.lines import OrderLine, PickedSubstitute
from mallbots_ordering.messages import OrderEvent, OrderItem
from mallbots_ordering.publishing import ORDER_PUBLISHER
from mallbots_ordering.settings import OrderingSettings
from mallbots_ordering.tables import ORDERS

recovery = Recovery()


class PublishedOrder(OrderEvent):
    """Also reads an order as release 0.1.0 published it."""

    release_on_rejection: bool = False
    hold_amount: int = 0
    items: tuple[Annotated[OrderItem, BeforeValidator(with_id_and_amounts)], ...]


@recovery.take_back(ORDER_PUBLISHER)
def take_back_order(
    event: PublishedOrder, known: Order | None, tx: Transaction, settings: OrderingSettings
) -> None:
    order = known or ORDERS.start(tx, _created(event))
    pick_by = tx.now + settings.picking_deadline
    while order.version < event.version and (changes := _next_step(order, event, pick_by)):
        order = ORDERS.append(tx, order, changes)


def _created(event: PublishedOrder) -> Created:
    items = [OrderLine.unpicked(map_to(PricedLine, item)) for item in event.items]
    return map_to(Created, event, items=items)


def _next_step(order: Order, event: PublishedOrder, pick_by: datetime) -> list[OrderChange]:
    """What happened to `order` next. Every order goes the same way, until it is called off."""
    is_last = order.version + 1 == event.version
    match order.status:
        case Status.COMPLETED | Status.REJECTED | Status.CANCELLED:
            return []
        case _ if is_last and event.status == Status.REJECTED:
            return [Rejected(event.reason or "", event.reason_detail)]
        case _ if is_last and event.status == Status.CANCELLED:
            return [Cancelled(event.reason or "")]
        case Status.PENDING:
            return order.approve(pick_by)
        case Status.APPROVED:
            return [_readied(event)]
        case Status.READY:
            return [Completed(tuple(_taken_off(order, event)))]


def _readied(event: PublishedOrder) -> Readied:
    """What was picked: the goods that the order has, and those that stayed at the counter.

    The event does not say whether those were a line's own product or its substitute. They count
    as the substitute only where nothing else is left of the line.
    """
    picked, substitutes = {}, {}
    for item in event.items:
        of_substitute = item.taken_off if item.substitute and not item.picked else 0
        picked[item.line_id] = (item.picked or 0) + item.taken_off - of_substitute
        if other := item.substitute:
            quantity = other.quantity + of_substitute
            substitutes[item.line_id] = map_to(
                PickedSubstitute, other, price=other.unit_price, quantity=quantity
            )
    return map_to(Readied, event, picked=picked, substitutes=substitutes)


def _taken_off(ready: Order, event: PublishedOrder) -> Iterator[PricedGoods]:
    """The goods that the ready order has, and the completed one does not."""
    for before, after in zip(ready.items, event.items, strict=True):
        amount = (before.picked_amount or 0) - (after.picked_amount or 0)
        if had := before.substitute:
            has = after.substitute or replace(had, quantity=0, amount=0)
            if has != had:
                less = had.amount - has.amount
                yield PricedGoods(before.line_id, had.product_id, had.quantity - has.quantity, less)
                amount -= less
        if quantity := (before.picked or 0) - (after.picked or 0):
            yield PricedGoods(before.line_id, before.product_id, quantity, amount)


@recovery.on_resume
def start_the_picking_deadlines_again(tx: Transaction, settings: OrderingSettings) -> None:
    """An order may have been picked in the time that is lost, and a person needs time to say so."""
    waiting = ORDERS.table.update().where(ORDERS.table.c.due_at.is_not(None))
    due_at = sa.func.greatest(ORDERS.table.c.due_at, tx.now + settings.picking_deadline)
    tx.execute(waiting.values(due_at=due_at))
