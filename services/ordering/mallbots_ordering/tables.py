"""What ordering stores: each order's events, and its copy of the catalogue."""

import sqlalchemy as sa

from mallbots_chassis.storage.columns import Id, key, required
from mallbots_chassis.storage.rows import Copies
from mallbots_chassis.storage.streams import Streams, stream_tables
from mallbots_ordering import domain, stored
from mallbots_ordering.domain import Order
from mallbots_ordering.pricing import Product, Seller

metadata = sa.MetaData()

products = sa.Table(
    "products",
    metadata,
    key(),
    required("store_id", Id),
    required("name", sa.Text),
    required("price", sa.Integer),
    required("currency", sa.Text),
    required("removed", sa.Boolean),
    required("terms", sa.JSON, server_default="{}"),
    required("version", sa.Integer),
)

stores = sa.Table(
    "stores",
    metadata,
    key(),
    required("name", sa.Text),
    required("location", sa.Text),
    required("participating", sa.Boolean),
    required("version", sa.Integer),
)


order_streams, order_events = stream_tables("order", metadata)
# An order's first event has its code, whichever release wrote it.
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
PRODUCTS = Copies("product", Product, products)
STORES = Copies("store", Seller, stores)
