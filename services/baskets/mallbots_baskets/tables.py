"""What baskets stores: each basket's events, and its copy of the catalogue."""

import sqlalchemy as sa

from mallbots_baskets import domain, stored
from mallbots_baskets.domain import Basket, Seller
from mallbots_baskets.pricing import Product
from mallbots_chassis.storage.columns import Id, key, required
from mallbots_chassis.storage.rows import Copies
from mallbots_chassis.storage.streams import Streams, stream_tables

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

basket_streams, basket_events = stream_tables("basket", metadata)

# A basket's first event names its customer, whichever release wrote it.
CUSTOMER = sa.literal_column("(data ->> 'customer_id')", sa.Text)
IS_FIRST = sa.text("version = 1")
basket_events.append_constraint(
    sa.Index("baskets_by_customer", sa.text(CUSTOMER.name), "stream_id", postgresql_where=IS_FIRST)
)
IS_ABANDONED = sa.text("type IN ('deleted', 'expired')")
basket_events.append_constraint(
    sa.Index("baskets_abandoned", "recorded_at", postgresql_where=IS_ABANDONED)
)

BASKETS = Streams(
    "basket",
    Basket,
    (basket_streams, basket_events),
    events=stored.EVENTS,
    evolve=domain.evolve,
    snapshot_revision=4,
)
PRODUCTS = Copies("product", Product, products)
STORES = Copies("store", Seller, stores)
