"""What customers stores."""

import sqlalchemy as sa

from mallbots_chassis.storage.columns import table_of, timer
from mallbots_chassis.storage.rows import Rows
from mallbots_customers.domain import Authorization, Customer

metadata = sa.MetaData()

customers = table_of(Customer, "customers", metadata, *timer("customers"))

authorizations = table_of(Authorization, "authorizations", metadata)


# Locks are taken in this order.
AUTHORIZATIONS = Rows("authorization", Authorization, authorizations)
CUSTOMERS = Rows("customer", Customer, customers)
