"""What customers stores."""

import sqlalchemy as sa

from mallbots_chassis.storage.columns import Time, key, optional, required, timer
from mallbots_chassis.storage.rows import Rows
from mallbots_customers.domain import Authorization, Customer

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
    optional("erased_at", Time),
    *timer("customers"),
)

authorizations = sa.Table("authorizations", metadata, key(), optional("refusal", sa.Text))


# Locks are taken in this order.
AUTHORIZATIONS = Rows("authorization", Authorization, authorizations)
CUSTOMERS = Rows("customer", Customer, customers)
