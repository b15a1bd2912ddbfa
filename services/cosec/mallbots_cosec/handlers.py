"""The events that start a saga. The engine adds the replies and the timeouts."""

from typing import Annotated

from mallbots_chassis.messaging import redaction
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock
from mallbots_chassis.sagas.saga import Saga
from mallbots_chassis.storage.transaction import Transaction
from mallbots_cosec.messages import (
    OrderCancelled,
    OrderCreated,
    OrderNotesErased,
    PayoutPending,
    RefundSucceeded,
)
from mallbots_cosec.money import Payout, Return
from mallbots_cosec.orders import Line, Order, PlacedOrder, Stop
from mallbots_cosec.sagas import CANCEL_ORDER, CREATE_ORDER, PAY_OUT, RETURN_GOODS
from mallbots_cosec.settings import CosecSettings
from mallbots_cosec.tables import SAGAS

handlers = Handlers()
SAGAS.subscribe(handlers)

# Declared, so that a batch of events looks for its sagas in one query.
Creating = Annotated[Saga | None, Lock(SAGAS.rows, by=lambda e: CREATE_ORDER.saga_id(e.id))]
Cancelling = Annotated[Saga | None, Lock(SAGAS.rows, by=lambda e: CANCEL_ORDER.saga_id(e.id))]


@handlers.on
def start_create_order(
    order: OrderCreated, known: Creating, tx: Transaction, settings: CosecSettings
) -> None:
    if known is None:
        order = redaction.without_redacted(tx, order, key=order.id, field="note")
        SAGAS.start(tx, settings, CREATE_ORDER, _placed(order), order_id=order.id)


@handlers.on
def erase_notes(order: OrderNotesErased, tx: Transaction) -> None:
    redaction.redact_messages(tx, key=order.id, field="note")
    if saga := SAGAS.rows.lock_if_any(tx, CREATE_ORDER.saga_id(order.id)):
        # In SQL, because the engine lets nothing else change a saga's facts.
        sagas, facts = SAGAS.rows.table, redaction.blanked(saga.facts, "note")
        tx.execute(sagas.update().where(sagas.c.id == saga.id).values(facts=facts))


@handlers.on
def start_cancel_order(
    order: OrderCancelled, known: Cancelling, tx: Transaction, settings: CosecSettings
) -> None:
    if known is None:
        cancelled = Order(id=order.id, slot_id=order.slot_id)
        SAGAS.start(tx, settings, CANCEL_ORDER, cancelled, order_id=order.id)


@handlers.on
def start_return(refund: RefundSucceeded, tx: Transaction, settings: CosecSettings) -> None:
    if refund.lines:
        back = Return(refund.id, refund.order_id, refund.restocked)
        SAGAS.start(tx, settings, RETURN_GOODS, back, order_id=refund.order_id)


@handlers.on
def start_payout(event: PayoutPending, tx: Transaction, settings: CosecSettings) -> None:
    """With no account at the processor, a person pays it."""
    if event.account:
        payout = Payout(event.id, event.store_id, event.account, event.amount, event.currency)
        SAGAS.start(tx, settings, PAY_OUT, payout, order_id="")


def _placed(order: OrderCreated) -> PlacedOrder:
    lines = (
        Line(
            line_id=item.line_id or item.product_id,
            product_id=item.product_id,
            store_id=item.store_id,
            name=item.name,
            quantity=item.quantity,
            terms=item.terms,
        )
        for item in order.items
    )
    return PlacedOrder(
        id=order.id,
        customer_id=order.customer_id,
        payment_id=order.payment_id,
        items=tuple(lines),
        stores=tuple(Stop(id=s.id, name=s.name, location=s.location) for s in order.stores),
        total=order.total,
        currency=order.currency,
        hold_amount=order.total if order.hold_amount is None else order.hold_amount,
        release_on_rejection=order.release_on_rejection,
        slot_id=order.slot_id,
    )
