"""Messages in."""

from typing import Annotated

from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock
from mallbots_chassis.storage.transaction import Transaction
from mallbots_customers.domain import Authorization, Customer, NotAuthorized, authorize
from mallbots_customers.messages import AuthorizeCustomer
from mallbots_customers.publishing import CUSTOMER_PUBLISHER
from mallbots_customers.tables import AUTHORIZATIONS, CUSTOMERS

handlers = Handlers()


@handlers.on
def authorize_customer(
    command: AuthorizeCustomer,
    known: Annotated[Authorization | None, Lock(AUTHORIZATIONS, by=lambda c: c.order_id)],
    customer: Annotated[Customer | None, Lock(CUSTOMERS, by=lambda c: c.customer_id)],
    tx: Transaction,
) -> NotAuthorized | None:
    answer = AUTHORIZATIONS.save(tx, authorize(known, command.order_id, customer))
    return NotAuthorized(answer.refusal) if answer.refusal else None


@handlers.timer(CUSTOMERS)
def announce_erasure_again(customer: Customer, tx: Transaction) -> None:
    """Kafka compacts only closed segments, and only a new record closes a quiet topic's."""
    CUSTOMER_PUBLISHER.publish_change(tx, customer, CUSTOMERS.save(tx, customer.announced(tx.now)))
