"""What ordering stores: each order's events, and its copy of the catalogue."""

import sqlalchemy as sa

from mallbots_chassis.storage.streams import Streams, stream_tables
from mallbots_mall.catalogue_copy import CatalogueCopy
from mallbots_ordering import domain, stored
from mallbots_ordering.domain import Order

metadata = sa.MetaData()

order_streams, order_events = stream_tables("order", metadata)
# Every revision of an order's first event has its code and its customer.
CODE = sa.literal_column("(data ->> 'code')", sa.Text)
IS_FIRST = sa.text("version = 1")
order_events.append_constraint(
    sa.Index("orders_by_code", sa.text(CODE.name), postgresql_where=IS_FIRST)
)
CUSTOMER = sa.literal_column("(data ->> 'customer_id')", sa.Text)
order_events.append_constraint(
    sa.Index("orders_by_customer", sa.text(CUSTOMER.name), postgresql_where=IS_FIRST)
)

ORDERS = Streams(
    "order",
    Order,
    (order_streams, order_events),
    events=stored.EVENTS,
    evolve=domain.evolve,
    snapshot_revision=3,
)
CATALOGUE = CatalogueCopy(metadata)
