"""What customers stores."""

import sqlalchemy as sa

from mallbots_chassis.storage.columns import key, optional, required, timer
from mallbots_chassis.storage.rows import Rows
from mallbots_chassis.storage.transaction import Transaction
from mallbots_customers.domain import Authorization, Customer
from mallbots_customers.messages import CustomerEvent

metadata = sa.MetaData()

customers = sa.Table(
    "customers",
    metadata,
    key(),
    optional("name", sa.Text),
    optional("email", sa.Text),
    optional("phone", sa.Text),
    required("enabled", sa.Boolean),
    required("version", sa.Integer),
    *timer("customers"),
)

authorizations = sa.Table("authorizations", metadata, key(), optional("refusal", sa.Text))


def _publish(tx: Transaction, before: Customer | None, customer: Customer) -> None:
    happening = "changed" if before and not before.is_erased else "registered"
    if customer.is_erased:
        happening = "erased"
        tx.unpost(CustomerEvent.topic, customer.id)
    tx.publish(CustomerEvent.model_validate(customer), happening)


CUSTOMERS = Rows("customer", Customer, customers, publish=_publish)
AUTHORIZATIONS = Rows("authorization", Authorization, authorizations)
