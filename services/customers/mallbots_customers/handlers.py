"""Messages in."""

from collections.abc import Sequence

from mallbots_chassis.messages import Message
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.storage.transaction import Transaction
from mallbots_customers import domain
from mallbots_customers.messages import AuthorizeCustomer
from mallbots_customers.tables import AUTHORIZATIONS, CUSTOMERS

handlers = Handlers()


@handlers.prefetch
def lock_the_batch(batch: Sequence[Message], tx: Transaction) -> None:
    commands = [message for message in batch if isinstance(message, AuthorizeCustomer)]
    AUTHORIZATIONS.lock_all(tx, [command.order_id for command in commands])
    CUSTOMERS.lock_all(tx, [command.customer_id for command in commands])


@handlers.on
def authorize_customer(command: AuthorizeCustomer, tx: Transaction) -> None:
    known = AUTHORIZATIONS.lock_if_any(tx, command.order_id)
    customer = CUSTOMERS.lock_if_any(tx, command.customer_id)
    answer = AUTHORIZATIONS.save(tx, domain.authorize(known, command.order_id, customer))
    if answer.refusal:
        raise domain.NotAuthorized(answer.refusal)


@handlers.timer(CUSTOMERS)
def announce_erasure_again(customer: domain.Customer, tx: Transaction) -> None:
    # Kafka compacts only closed segments, and on a quiet topic only a new record closes one.
    CUSTOMERS.save(tx, customer.change(due_at=None))
