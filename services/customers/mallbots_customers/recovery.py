"""After a restore. A customer who had been erased is erased again."""

from mallbots_chassis.mapping import map_to
from mallbots_chassis.restore.recovery import FirstHandling, Recovery
from mallbots_chassis.storage.transaction import Transaction
from mallbots_customers.api import erase_everywhere
from mallbots_customers.domain import Authorization, Customer
from mallbots_customers.messages import AuthorizeCustomer, CustomerEvent
from mallbots_customers.publishing import CUSTOMER_PUBLISHER
from mallbots_customers.tables import AUTHORIZATIONS, CUSTOMERS

recovery = Recovery()


@recovery.recall
def recall_authorization(command: AuthorizeCustomer, first: FirstHandling, tx: Transaction) -> None:
    if AUTHORIZATIONS.lock_if_any(tx, command.order_id) is None:
        AUTHORIZATIONS.save(tx, Authorization(command.order_id, first.refusal))


@recovery.take_back(CUSTOMER_PUBLISHER)
def take_back_customer(event: CustomerEvent, _: Customer | None, tx: Transaction) -> None:
    if event.name is None:
        # Erasing raises the version by one.
        before = map_to(Customer, event, version=event.version - 1, due_at=None)
        erase_everywhere(tx, before, at=event.erased_at or tx.sent_at)
    else:
        CUSTOMERS.save(tx, map_to(Customer, event, due_at=None))
