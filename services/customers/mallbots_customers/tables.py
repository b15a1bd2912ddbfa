"""What customers stores."""

import sqlalchemy as sa

from mallbots_chassis.storage.columns import key, optional, required
from mallbots_chassis.storage.rows import Rows
from mallbots_chassis.storage.transaction import Transaction
from mallbots_customers.domain import Authorization, Customer
from mallbots_customers.messages import CustomerEvent

metadata = sa.MetaData()

customers = sa.Table(
    "customers",
    metadata,
    key(),
    required("name", sa.Text),
    required("email", sa.Text),
    optional("phone", sa.Text),
    required("enabled", sa.Boolean),
    required("version", sa.Integer),
)

authorizations = sa.Table("authorizations", metadata, key(), optional("refusal", sa.Text))


def _publish(tx: Transaction, before: Customer | None, customer: Customer) -> None:
    tx.publish(CustomerEvent.model_validate(customer), "changed" if before else "registered")


CUSTOMERS = Rows("customer", Customer, customers, publish=_publish)
AUTHORIZATIONS = Rows("authorization", Authorization, authorizations)
