"""Starting each saga from its event. The engine adds the handlers of replies and timeouts."""

from datetime import timedelta
from typing import Annotated

from mallbots_chassis.mapping import map_to
from mallbots_chassis.messages import Event
from mallbots_chassis.messaging import redaction
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock
from mallbots_chassis.sagas.saga import Saga
from mallbots_chassis.storage.transaction import Transaction
from mallbots_cosec.cancel_order import CANCEL_ORDER, CancelledOrder
from mallbots_cosec.create_order import CREATE_ORDER, PlacedOrder
from mallbots_cosec.pay_out import PAY_OUT, Payout, PayoutPending, TransferPending
from mallbots_cosec.return_goods import RETURN_GOODS, PendingRefund, Refund
from mallbots_cosec.settings import CosecSettings
from mallbots_cosec.tables import SAGAS

handlers = Handlers()
SAGAS.subscribe(handlers)

# Declared, so that a batch of events looks for its sagas in one query.
Creating = Annotated[Saga | None, Lock(SAGAS.rows, by=lambda e: CREATE_ORDER.saga_id(e.id))]
Cancelling = Annotated[Saga | None, Lock(SAGAS.rows, by=lambda e: CANCEL_ORDER.saga_id(e.id))]


@handlers.on
def start_create_order(
    order: PlacedOrder, known: Creating, tx: Transaction, settings: CosecSettings
) -> None:
    if known is None:
        order = redaction.without_redacted(tx, order, key=order.id, field="note")
        SAGAS.start(tx, settings, CREATE_ORDER, order, order_id=order.id)


@handlers.on
def start_cancel_order(
    order: CancelledOrder, known: Cancelling, tx: Transaction, settings: CosecSettings
) -> None:
    if known is None:
        SAGAS.start(tx, settings, CANCEL_ORDER, order, order_id=order.id)


@handlers.on
def start_return(refund: Refund, tx: Transaction, settings: CosecSettings) -> None:
    if refund.lines:
        SAGAS.start(tx, settings, RETURN_GOODS, refund, order_id=refund.order_id)


@handlers.on
def start_return_early(refund: PendingRefund, tx: Transaction, settings: CosecSettings) -> None:
    if refund.is_accepted:
        start_return(map_to(Refund, refund), tx, settings)


@handlers.on
def start_payout(event: PayoutPending, tx: Transaction, settings: CosecSettings) -> None:
    if event.account:
        SAGAS.start(tx, settings, PAY_OUT, map_to(Payout, event, transfer_id=""), order_id="")


@handlers.on
def wait_for_transfer(transfer: TransferPending, tx: Transaction) -> None:
    if transfer.waits_for:
        reason = f"The transfer waits for its {transfer.waits_for}."
        SAGAS.put_off(tx, PAY_OUT.saga_id(transfer.id), reason, timedelta(hours=1))


class OrderNotesErased(Event):
    topic = "mallbots.ordering.events"
    type = "mallbots.order.notes-erased.v1"


@handlers.on
def erase_notes(order: OrderNotesErased, tx: Transaction) -> None:
    redaction.redact_messages(tx, key=order.id, field="note")
    if saga := SAGAS.rows.lock_if_any(tx, CREATE_ORDER.saga_id(order.id)):
        # In SQL, because the engine lets nothing else change a saga's facts.
        sagas, facts = SAGAS.rows.table, redaction.blanked(saga.facts, "note")
        tx.execute(sagas.update().where(sagas.c.id == saga.id).values(facts=facts))
