"""What baskets stores: each basket's events, and its copy of the catalogue."""

import sqlalchemy as sa

from mallbots_baskets import domain, stored
from mallbots_baskets.domain import Basket
from mallbots_chassis.storage.streams import Streams, stream_tables
from mallbots_mall.catalogue_copy import CatalogueCopy

metadata = sa.MetaData()

basket_streams, basket_events = stream_tables("basket", metadata)

# Every revision of a basket's first event has its customer.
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
    snapshot_revision=5,
)
CATALOGUE = CatalogueCopy(metadata)
