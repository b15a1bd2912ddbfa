"""What ordering stores: each order's events, and its copy of the catalogue."""

import sqlalchemy as sa

from mallbots_chassis.storage.columns import Id, key, required
from mallbots_chassis.storage.rows import Copies
from mallbots_chassis.storage.streams import Stored, Streams, stream_tables
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ordering import domain
from mallbots_ordering.domain import Order
from mallbots_ordering.messages import OrderEvent
from mallbots_ordering.pricing import Product, Store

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


def _publish(tx: Transaction, order: Order, happening: str) -> None:
    tx.publish(OrderEvent.model_validate(order), happening)


ORDERS = Streams(
    "order",
    Order,
    stream_tables("order", metadata),
    events=[
        Stored("created", domain.Created),
        Stored("approved", domain.Approved),
        Stored("rejected", domain.Rejected),
        Stored("ready", domain.Readied),
        Stored("completed", domain.Completed),
        Stored("cancelled", domain.Cancelled),
    ],
    evolve=domain.evolve,
    publish=_publish,
    snapshot_revision=1,
)
PRODUCTS = Copies("product", Product, products)
STORES = Copies("store", Store, stores)
