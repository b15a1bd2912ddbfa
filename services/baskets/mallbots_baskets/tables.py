"""What baskets stores: each basket's events, and its copy of the catalogue."""

import sqlalchemy as sa

from mallbots_baskets import domain
from mallbots_baskets.domain import Basket, Store
from mallbots_baskets.messages import BasketEvent
from mallbots_baskets.pricing import Product
from mallbots_chassis.storage.columns import Id, key, required
from mallbots_chassis.storage.rows import Copies
from mallbots_chassis.storage.streams import Stored, Streams, stream_tables
from mallbots_chassis.storage.transaction import Transaction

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


def _publish(tx: Transaction, basket: Basket, happening: str) -> None:
    # What happens before the checkout is nobody else's business.
    if basket.checkout:
        tx.publish(BasketEvent(**vars(basket), **vars(basket.checkout)), happening)


BASKETS = Streams(
    "basket",
    Basket,
    stream_tables("basket", metadata),
    events=[
        Stored("started", domain.Started),
        Stored("line-set", domain.LineSet),
        Stored("line-removed", domain.LineRemoved),
        Stored("checked-out", domain.CheckedOut),
        Stored("deleted", domain.Deleted),
        Stored("expired", domain.Expired),
    ],
    evolve=domain.evolve,
    publish=_publish,
    snapshot_revision=1,
)
PRODUCTS = Copies("product", Product, products)
STORES = Copies("store", Store, stores)
