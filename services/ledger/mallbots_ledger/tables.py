"""What ledger stores. Locks are taken in the order of the repositories.

Triggers refuse an entry that does not balance, and any change to a posting or a receipt.
"""

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from mallbots_chassis.calls.owed import owed_call
from mallbots_chassis.storage.columns import Id, Time, key, optional, required, timer
from mallbots_chassis.storage.rows import InsertOnly, Rows
from mallbots_ledger.domain.accounts import Store
from mallbots_ledger.domain.calendar import Calendar
from mallbots_ledger.domain.payout import DuePayout, Payout
from mallbots_ledger.domain.receipt import Receipt
from mallbots_ledger.domain.sale import Sale

metadata = sa.MetaData()

postings = sa.Table(
    "postings",
    metadata,
    key("entry_id"),
    key("account"),
    # For one of a store's accounts: the store, and which of its four this is.
    optional("store_id", Id),
    required("name", sa.Text),
    required("amount", sa.BigInteger),
    required("currency", sa.Text),
    required("kind", sa.Text),
    required("day", sa.Date, index=True),
    required("made_at", Time),
    optional("order_id", Id),
    optional("payout_id", Id),
    sa.Index(
        "postings_by_store",
        "store_id",
        "entry_id",
        postgresql_where=sa.text("store_id IS NOT NULL"),
    ),
)

IS_UNBOOKED = sa.text("booked IS NULL")
sales = sa.Table(
    "sales",
    metadata,
    key(),
    optional("order", JSONB),
    optional("payment", JSONB),
    required("refunds", JSONB),
    required("disputed", JSONB),
    optional("booked", JSONB),
    optional("placed_at", Time, index=True),
    required("predates_books", sa.Boolean),
    *timer("sales"),
    sa.Index("sales_old", "id", postgresql_where=sa.text("predates_books")),
    sa.Index("sales_unbooked", "id", postgresql_where=IS_UNBOOKED),
)

stores = sa.Table(
    "stores",
    metadata,
    key(),
    required("version", sa.Integer),
    required("seller", JSONB),
    optional("owner_id", Id),
    required("members", JSONB),
    optional("payout_account", sa.Text),
    required("commissions", JSONB),
    required("gross", sa.BigInteger),
    required("commission", sa.BigInteger),
    required("withheld", sa.BigInteger),
    required("paid_out", sa.BigInteger),
    required("last_number", sa.Integer),
)

receipts = sa.Table(
    "receipts",
    metadata,
    key(),
    required("kind", sa.Text),
    required("store_id", Id),
    required("number", sa.Integer),
    required("order_id", Id, index=True),
    required("order_code", sa.Text),
    required("customer_id", Id, index=True),
    required("seller", JSONB),
    required("lines", JSONB),
    required("gross", sa.BigInteger),
    required("taxes", JSONB),
    required("currency", sa.Text),
    required("issued_at", Time),
    optional("refund_id", Id),
    optional("corrects", sa.Integer),
    required("predates_books", sa.Boolean),
    required("version", sa.Integer),
    sa.Index("receipts_by_number", "store_id", "number", unique=True),
)

payouts = sa.Table(
    "payouts",
    metadata,
    key(),
    required("store_id", Id, index=True),
    required("amount", sa.BigInteger),
    required("currency", sa.Text),
    optional("account", sa.Text),
    required("created_at", Time),
    required("status", sa.Text, index=True),
    optional("reference", sa.Text),
    optional("failure", sa.Text),
    required("version", sa.Integer),
)

due_payouts = sa.Table("due_payouts", metadata, key(), *owed_call("due_payouts"))

calendars = sa.Table(
    "calendars",
    metadata,
    key(),
    optional("opening_date", sa.Date),
    required("payout_days", JSONB),
    required("version", sa.Integer),
    *timer("calendars"),
)

CALENDARS = Rows("calendar", Calendar, calendars)
SALES = Rows("sale", Sale, sales)
DUE_PAYOUTS = Rows("due payout", DuePayout, due_payouts)
PAYOUTS = Rows("payout", Payout, payouts)
STORES = Rows("store", Store, stores)
RECEIPTS = Rows("receipt", Receipt, receipts)
POSTINGS = InsertOnly(postings)
