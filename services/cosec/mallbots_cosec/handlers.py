"""Messages in, and each saga's timeout."""

from collections.abc import Sequence

from mallbots_chassis.messages import Message
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.storage.transaction import Transaction
from mallbots_cosec.domain import Saga
from mallbots_cosec.messages import OrderCancelled, OrderCreated, Refused, Succeeded
from mallbots_cosec.runner import Runner, addressee, saga_id
from mallbots_cosec.sagas import CANCEL_ORDER, CREATE_ORDER
from mallbots_cosec.settings import CosecSettings
from mallbots_cosec.tables import SAGAS

handlers = Handlers()


@handlers.prefetch
def lock_the_batch(batch: Sequence[Message], tx: Transaction) -> None:
    created = [saga_id(CREATE_ORDER, m.id) for m in batch if isinstance(m, OrderCreated)]
    cancelled = [saga_id(CANCEL_ORDER, m.id) for m in batch if isinstance(m, OrderCancelled)]
    answered = [addressee(m)[0] for m in batch if isinstance(m, Succeeded | Refused)]
    SAGAS.lock_all(tx, created + cancelled + answered)


@handlers.on
def start_create_order(order: OrderCreated, tx: Transaction, settings: CosecSettings) -> None:
    Runner(tx, settings).start(CREATE_ORDER, order.id, order.model_dump(exclude={"id"}))


@handlers.on
def start_cancel_order(order: OrderCancelled, tx: Transaction, settings: CosecSettings) -> None:
    Runner(tx, settings).start(CANCEL_ORDER, order.id, {})


@handlers.on
def take_reply(reply: Succeeded | Refused, tx: Transaction, settings: CosecSettings) -> None:
    Runner(tx, settings).take(reply)


@handlers.timer(SAGAS)
def time_out(saga: Saga, tx: Transaction, settings: CosecSettings) -> None:
    Runner(tx, settings).time_out(saga)
