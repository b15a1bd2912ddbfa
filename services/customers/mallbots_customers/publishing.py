"""Messages out. A customer is saved only here, so that no change goes unannounced."""

from mallbots_chassis.storage.transaction import Transaction
from mallbots_customers.domain import Customer
from mallbots_customers.messages import CustomerEvent
from mallbots_customers.tables import CUSTOMERS


def save_customer(tx: Transaction, customer: Customer) -> Customer:
    before = CUSTOMERS.before(tx, customer.id)
    if customer == before:
        return customer
    if customer.is_erased:
        tx.outbox.delete(CustomerEvent.topic, customer.id)
        tx.publish(customer_event(customer), "erased")
    else:
        is_new = before is None or before.is_erased
        tx.publish(customer_event(customer), "registered" if is_new else "changed")
    return CUSTOMERS.save(tx, customer)


def customer_event(customer: Customer) -> CustomerEvent:
    return CustomerEvent(
        id=customer.id,
        name=customer.name,
        email=customer.email,
        phone=customer.phone,
        enabled=customer.enabled,
        version=customer.version,
        erased_at=customer.erased_at,
    )
