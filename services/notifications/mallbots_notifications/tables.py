"""What notifications stores. Only `contacts` holds customers' personal data."""

from collections.abc import Iterable

import sqlalchemy as sa

from mallbots_chassis.calls.owed import owed_call
from mallbots_chassis.storage.columns import Id, Time, optional, required, table_of, timer
from mallbots_chassis.storage.prepared import Prepared
from mallbots_chassis.storage.rows import Copies, Rows
from mallbots_chassis.storage.transaction import Transaction
from mallbots_notifications.for_customers.pickups import Pickup
from mallbots_notifications.for_customers.receipts import Receipt
from mallbots_notifications.for_customers.threads import Channel, Contact, Thread, thread_id
from mallbots_notifications.for_stores.domain import Delivery, Endpoint, Sellers, StoreMail
from mallbots_notifications.messages import ProductChanged, ScheduleChanged, StoreChanged

metadata = sa.MetaData()

# Written out, since Postgres uses a partial index only for a query that has the same constant.
HAS_FAILURE = sa.text("""notices @> '[{"status": "failed"}]'""")
IS_GIVEN_UP = sa.text("status = 'failed'")
IS_RETRIED = sa.text("status = 'pending' AND last_error IS NOT NULL")
IS_PENDING = sa.text("next_try_at IS NOT NULL")
IS_DISABLED = sa.text("disabled_at IS NOT NULL")
IS_SETTLED = sa.text("due_at IS NULL AND notices <> '[]'")
# As text, since a cast to a time cannot be indexed. It is ISO 8601 in UTC, so it sorts.
LAST_NOTED = sa.literal_column("((notices -> '-1'::integer) ->> 'noted_at')", sa.Text)

threads = table_of(
    Thread,
    "threads",
    metadata,
    required("order_id", Id, index=True),
    required("customer_id", Id, index=True),
    optional("order", sa.JSON),
    *owed_call("threads"),
    sa.Index("threads_failed", "order_id", postgresql_where=HAS_FAILURE),
    sa.Index("threads_settled", sa.text(LAST_NOTED.name), postgresql_where=IS_SETTLED),
)

contacts = table_of(Contact, "contacts", metadata)

# One row, written by the migration. Kafka keeps every order, and nobody wants mail about old ones.
installation = sa.Table("installation", metadata, required("at", Time, primary_key=True))

depots = table_of(
    ScheduleChanged,
    "depots",
    metadata,
    required("hours", sa.JSON),
    required("closed_dates", sa.JSON),
)

pickups = table_of(Pickup, "pickups", metadata, *timer("pickups"))

stores = table_of(StoreChanged, "stores", metadata)
skus = table_of(ProductChanged, "skus", metadata)
sellers = table_of(
    Sellers, "sellers", metadata, required("store_ids", sa.JSON), optional("store_by_line", sa.JSON)
)

receipts = table_of(Receipt, "receipts", metadata, required("gross", sa.BigInteger))

endpoints = table_of(
    Endpoint, "endpoints", metadata, required("events", sa.JSON), *owed_call("endpoints")
)

# One row, written by the migration. Backups have it, and Kafka never does.
sealing_key = sa.Table("sealing_key", metadata, required("key", sa.LargeBinary, primary_key=True))

deliveries = table_of(
    Delivery,
    "deliveries",
    metadata,
    required("data", sa.JSON),
    required("pending_since", Time, index=True),
    sa.Index("deliveries_by_age", "endpoint_id", "created_at", "id"),
    sa.Index("deliveries_given_up", "endpoint_id", postgresql_where=IS_GIVEN_UP),
    sa.Index("deliveries_retried", "endpoint_id", postgresql_where=IS_RETRIED),
    sa.Index(
        "deliveries_next",
        *("endpoint_id", "next_try_at", "created_at"),
        postgresql_where=IS_PENDING,
    ),
)

store_mails = table_of(
    StoreMail,
    "store_mails",
    metadata,
    required("order", sa.JSON),
    required("created_at", Time, index=True),
    *owed_call("store_mails"),
    sa.Index("store_mails_failed", "id", postgresql_where=sa.text("has_failed")),
)

UNSENT_OF_CUSTOMER = sa.select(threads.c.id).where(
    threads.c.customer_id == sa.bindparam("customer"),
    sa.or_(*(threads.c.notices.contains([{"status": s}]) for s in ("pending", "skipped"))),
)

PICKUPS = Rows("pickup", Pickup, pickups)
THREADS = Rows("thread", Thread, threads)
RECEIPTS = Rows("receipt", Receipt, receipts)
SCHEDULES = Copies("pickup schedule", ScheduleChanged, depots)
CONTACTS = Copies("contact", Contact, contacts)
STORES = Copies("store", StoreChanged, stores)
SKUS = Copies("product", ProductChanged, skus)
SELLERS = Copies("order", Sellers, sellers)
ENDPOINTS = Rows("webhook", Endpoint, endpoints)
DELIVERIES = Rows("delivery", Delivery, deliveries, write_once=["data"])
STORE_MAILS = Rows("store_mail", StoreMail, store_mails, write_once=["order"])

_LIVE = Prepared(
    ENDPOINTS.select.where(~endpoints.c.removed).order_by(endpoints.c.id), only_reads=True
)


def lock_threads(
    tx: Transaction, order_id: str, customer_id: str, channels: Iterable[Channel]
) -> list[Thread]:
    """An order's thread on each channel, which is empty if it has none yet."""
    empty = [Thread(thread_id(order_id, each), order_id, customer_id, each) for each in channels]
    known = THREADS.lock_all(tx, [thread.id for thread in empty])
    return [known.get(thread.id, thread) for thread in empty]


def live_endpoints(tx: Transaction) -> list[Endpoint]:
    return [ENDPOINTS.parse(row) for row in tx.fetch(_LIVE)]


def count_deliveries(which: sa.TextClause) -> sa.ScalarSelect[int]:
    """A column for a query of endpoints."""
    of_the_endpoint = deliveries.c.endpoint_id == endpoints.c.id
    return sa.select(sa.func.count()).where(of_the_endpoint, which).scalar_subquery()


def next_delivery(tx: Transaction, endpoint_id: str) -> Delivery | None:
    query = DELIVERIES.select.where(deliveries.c.endpoint_id == endpoint_id, IS_PENDING)
    query = query.order_by(deliveries.c.next_try_at, deliveries.c.created_at).limit(1)
    return DELIVERIES.parse(row) if (row := tx.execute(query).first()) else None
