"""After a restore. An order's newest event holds its whole state, and so tells its history."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

import sqlalchemy as sa

from mallbots_chassis.messages import Event
from mallbots_chassis.restore.recovery import Recovery
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.pickup import slot_if_any
from mallbots_ordering.domain import (
    Approved,
    Cancelled,
    Completed,
    Created,
    Order,
    OrderChange,
    Readied,
    Rejected,
    Status,
    Stop,
)
from mallbots_ordering.lines import Substitute, TakenOff
from mallbots_ordering.messages import BasketItem, OrderEvent, OrderStore
from mallbots_ordering.publishing import order_event
from mallbots_ordering.settings import OrderingSettings
from mallbots_ordering.tables import ORDERS

recovery = Recovery()


class PublishedItem(BasketItem):
    picked: int | None
    picked_amount: int | None = None
    substitute: Substitute | None = None


class PublishedOrder(Event):
    """An order as any release has published it."""

    type = OrderEvent.type

    code: str
    customer_id: str
    payment_id: str | None
    release_on_rejection: bool = False
    status: Status
    reason: str | None
    reason_detail: str | None
    items: tuple[PublishedItem, ...]
    stores: tuple[OrderStore, ...]
    currency: str
    created_at: datetime
    version: int
    slot_id: str | None = None
    shelf: str | None = None
    chilled: bool = False

    def created(self) -> Created:
        return Created(
            id=self.id,
            code=self.code,
            customer_id=self.customer_id,
            payment_id=self.payment_id,
            items=tuple(each.item() for each in self.items),
            stores=tuple(Stop(s.id, s.name, s.location, s.version) for s in self.stores),
            currency=self.currency,
            created_at=self.created_at,
            release_on_rejection=self.release_on_rejection,
            slot_id=self.slot_id,
        )

    def taken_off(self, ready: Order) -> Iterator[TakenOff]:
        """Whatever `ready` holds, and this order does not."""
        for before, after in zip(ready.items, self.items, strict=True):
            less = (before.picked_amount or 0) - (after.picked_amount or 0)
            if had := before.substitute:
                has = after.substitute or replace(had, quantity=0, amount=0)
                if gone := had.quantity - has.quantity:
                    yield TakenOff(before.line_id, had.product_id, gone, had.amount - has.amount)
                    less -= had.amount - has.amount
            if gone := (before.picked or 0) - (after.picked or 0):
                yield TakenOff(before.line_id, before.product_id, gone, less)

    def changes(self, pick_by: datetime) -> list[OrderChange]:
        """From version 2 on. Every order goes the same way, until it is called off."""
        lines = {each.item().line_id: each for each in self.items}
        ready = Readied(
            {id_: each.picked or 0 for id_, each in lines.items()},
            {id_: each.substitute.offered() for id_, each in lines.items() if each.substitute},
            self.shelf,
            self.chilled,
        )
        if slot := slot_if_any(self.slot_id):
            pick_by = max(pick_by, slot.ends_at)
        the_way: list[OrderChange] = [Approved(pick_by), ready, Completed()]
        match self.status:
            case Status.REJECTED:
                return [Rejected(self.reason or "", self.reason_detail)]
            case Status.CANCELLED:
                return [*the_way[: self.version - 2], Cancelled(self.reason or "")]
            case _:
                return the_way[: self.version - 1]


def publish_order(tx: Transaction, order: Order) -> None:
    tx.publish(order_event(order), "created" if order.status is Status.PENDING else order.status)


@recovery.take_back(ORDERS, publish_order)
def take_back_order(
    event: PublishedOrder, known: Order | None, tx: Transaction, settings: OrderingSettings
) -> None:
    order = known or ORDERS.start(tx, event.created())
    if order.reason is None:
        for change in event.changes(tx.now + settings.picking_deadline)[order.version - 1 :]:
            if isinstance(change, Completed):
                change = Completed(tuple(event.taken_off(order)))
            order = ORDERS.append(tx, order, [change])


@recovery.on_resume
def start_the_picking_deadlines_again(tx: Transaction, settings: OrderingSettings) -> None:
    """An order may have been picked in the time that is lost, and a person needs time to say so."""
    waiting = ORDERS.table.update().where(ORDERS.table.c.due_at.is_not(None))
    due_at = sa.func.greatest(ORDERS.table.c.due_at, tx.now + settings.picking_deadline)
    tx.execute(waiting.values(due_at=due_at))
