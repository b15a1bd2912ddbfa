"""After a restore. A customer who had been erased is erased again."""

from mallbots_chassis.messaging.times import sent_at
from mallbots_chassis.restore.recovery import FirstHandling, Recovery
from mallbots_chassis.storage.transaction import Transaction
from mallbots_customers.api import erase_everywhere
from mallbots_customers.domain import Authorization, Customer
from mallbots_customers.messages import AuthorizeCustomer, CustomerEvent
from mallbots_customers.publishing import customer_event
from mallbots_customers.tables import AUTHORIZATIONS, CUSTOMERS

recovery = Recovery()


@recovery.recall
def recall_authorization(command: AuthorizeCustomer, first: FirstHandling, tx: Transaction) -> None:
    if AUTHORIZATIONS.lock_if_any(tx, command.order_id) is None:
        AUTHORIZATIONS.save(tx, Authorization(command.order_id, first.refusal))


def publish_customer(tx: Transaction, customer: Customer) -> None:
    name = "registered" if customer.version == 1 else "changed"
    tx.publish(customer_event(customer), "erased" if customer.is_erased else name)


@recovery.take_back(CUSTOMERS, publish_customer)
def take_back_customer(event: CustomerEvent, _: Customer | None, tx: Transaction) -> None:
    if event.name is None:
        # As they were just before, less the details, which nothing needs.
        before = Customer(event.id, "", None, enabled=event.enabled, version=event.version - 1)
        erase_everywhere(tx, before, at=event.erased_at or sent_at(tx))
    else:
        CUSTOMERS.save(tx, Customer(**event.model_dump()))
