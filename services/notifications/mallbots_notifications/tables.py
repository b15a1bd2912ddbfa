"""What notifications stores. Only `contacts` holds personal data."""

from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from mallbots_chassis.owed.calls import owed_call
from mallbots_chassis.storage.columns import Id, Time, key, optional, required
from mallbots_chassis.storage.rows import Copies, Rows
from mallbots_chassis.storage.transaction import Transaction
from mallbots_notifications.domain import Contact, Thread

metadata = sa.MetaData()

# Written out, since Postgres uses a partial index only for a query that has the same constant.
HAS_FAILURE = sa.text("""notices @> '[{"status": "failed"}]'""")

threads = sa.Table(
    "threads",
    metadata,
    key(),
    required("order_id", Id, index=True),
    required("customer_id", Id, index=True),
    required("channel", sa.Text),
    optional("order", sa.JSON),
    required("notices", JSONB),
    *owed_call("threads"),
    sa.Index("threads_failed", "order_id", postgresql_where=HAS_FAILURE),
)

contacts = sa.Table(
    "contacts",
    metadata,
    key(),
    optional("name", sa.Text),
    optional("email", sa.Text),
    optional("phone", sa.Text),
    required("version", sa.Integer),
)

# One row, written by the migration. Kafka keeps every order, and nobody wants mail about old ones.
installation = sa.Table(
    "installation",
    metadata,
    required("at", Time, primary_key=True),
    required("sends_html", sa.Boolean, server_default="false"),
)

UNSENT_OF_CUSTOMER = sa.select(threads.c.id).where(
    threads.c.customer_id == sa.bindparam("customer"),
    sa.or_(*(threads.c.notices.contains([{"status": s}]) for s in ("pending", "skipped"))),
)

THREADS = Rows("thread", Thread, threads)
CONTACTS = Copies("contact", Contact, contacts)


def installed_at(tx: Transaction) -> datetime:
    at: datetime = tx.execute(sa.select(installation.c.at)).scalar_one()
    return at


def sends_html(tx: Transaction) -> bool:
    return bool(tx.execute(sa.select(installation.c.sends_html)).scalar_one())
