"""Messages out. A customer is saved only through this, so that no change goes unannounced."""

from functools import partial

from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.publishing import RowPublisher
from mallbots_chassis.storage.transaction import Transaction
from mallbots_customers.domain import Customer
from mallbots_customers.messages import CustomerEvent
from mallbots_customers.tables import CUSTOMERS


class _CustomerPublisher(RowPublisher[Customer]):
    def publish_change(self, tx: Transaction, before: Customer | None, state: Customer) -> None:
        if state.is_erased:
            # The earlier events hold the details that are being erased.
            tx.outbox.delete(CustomerEvent.topic, state.id)
        if not state.is_erased and (before is None or before.is_erased):
            tx.publish(map_to(CustomerEvent, state), "registered")
        else:
            self.publish(tx, state)


def _event_name(customer: Customer) -> str:
    if customer.is_erased:
        return "erased"
    return "registered" if customer.version == 1 else "changed"


CUSTOMER_PUBLISHER = _CustomerPublisher(
    CUSTOMERS, event=partial(map_to, CustomerEvent), name=_event_name
)
