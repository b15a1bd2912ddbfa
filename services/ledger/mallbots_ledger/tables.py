"""What ledger stores. Locks are taken in the order of the repositories.

Triggers refuse an unbalanced entry, and any change to a posting, a receipt or an invoice.
"""

import sqlalchemy as sa

from mallbots_chassis.calls.owed import owed_call
from mallbots_chassis.storage.columns import Id, Time, key, optional, required, table_of, timer
from mallbots_chassis.storage.rows import Copies, InsertOnly, Rows
from mallbots_ledger.domain import accounts
from mallbots_ledger.domain.accounts import Store
from mallbots_ledger.domain.balance_transaction import BalanceTransaction
from mallbots_ledger.domain.calendar import Calendar
from mallbots_ledger.domain.commission_invoice import CommissionInvoice, Invoicing
from mallbots_ledger.domain.payout import DuePayout, Payout
from mallbots_ledger.domain.receipt import Receipt
from mallbots_ledger.domain.sale import Sale
from mallbots_ledger.messages import BalanceRead, TransferChanged

metadata = sa.MetaData()

IS_AT_THE_PROCESSOR = sa.text(f"account = '{accounts.PROCESSOR}'")
IS_IN_DISPUTE = sa.text(f"account = '{accounts.DISPUTED}'")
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
    # The processor's balance transaction, for an entry that comes from one.
    optional("transaction_id", Id),
    sa.Index(
        "postings_by_store",
        "store_id",
        "entry_id",
        postgresql_where=sa.text("store_id IS NOT NULL"),
    ),
    # With what they include, a balance and a reconciliation need not read the journal itself.
    sa.Index(
        "postings_by_store_and_day",
        "store_id",
        "day",
        postgresql_include=["amount"],
        postgresql_where=sa.text("store_id IS NOT NULL"),
    ),
    sa.Index(
        "postings_at_the_processor",
        "payout_id",
        postgresql_include=["order_id", "transaction_id", "amount", "day", "made_at"],
        postgresql_where=IS_AT_THE_PROCESSOR,
    ),
    sa.Index("postings_in_dispute", "day", postgresql_where=IS_IN_DISPUTE),
)

IS_UNBOOKED = sa.text("booked IS NULL")
sales = table_of(
    Sale,
    "sales",
    metadata,
    optional("placed_at", Time, index=True),
    *timer("sales"),
    sa.Index("sales_old", "id", postgresql_where=sa.text("predates_books")),
    sa.Index("sales_unbooked", "id", postgresql_where=IS_UNBOOKED),
)

stores = table_of(
    Store,
    "stores",
    metadata,
    required("gross", sa.BigInteger),
    required("commission", sa.BigInteger),
    required("withheld", sa.BigInteger),
    required("paid_out", sa.BigInteger),
)

receipts = table_of(
    Receipt,
    "receipts",
    metadata,
    required("order_id", Id, index=True),
    required("customer_id", Id, index=True),
    required("gross", sa.BigInteger),
    sa.Index("receipts_by_number", "store_id", "number", unique=True),
    sa.Index("receipts_by_date", "store_id", "issued_at"),
)

commission_invoices = table_of(
    CommissionInvoice,
    "commission_invoices",
    metadata,
    required("gross", sa.BigInteger),
    required("tax", sa.BigInteger),
    required("commission_to_date", sa.BigInteger),
    sa.Index("commission_invoices_by_number", "number", unique=True),
    sa.Index("commission_invoices_by_store", "store_id", "number"),
)

invoicings = table_of(Invoicing, "invoicings", metadata, *timer("invoicings"))

payouts = table_of(
    Payout,
    "payouts",
    metadata,
    required("store_id", Id, index=True),
    required("amount", sa.BigInteger),
    required("status", sa.Text, index=True),
)

balance_transactions = table_of(
    BalanceTransaction,
    "balance_transactions",
    metadata,
    required("amount", sa.BigInteger),
    required("fee", sa.BigInteger),
    optional("order_id", Id, index=True),
    optional("payout_id", Id, index=True),
)

balances = table_of(
    BalanceRead,
    "balances",
    metadata,
    required("available", sa.BigInteger),
    required("pending", sa.BigInteger),
)

transfers = table_of(TransferChanged, "transfers", metadata)

due_payouts = table_of(DuePayout, "due_payouts", metadata, *owed_call("due_payouts"))

calendars = table_of(Calendar, "calendars", metadata, *timer("calendars"))

CALENDARS = Rows("calendar", Calendar, calendars)
INVOICINGS = Rows("invoicing", Invoicing, invoicings)
BALANCE_TRANSACTIONS = Rows("balance transaction", BalanceTransaction, balance_transactions)
SALES = Rows("sale", Sale, sales)
DUE_PAYOUTS = Rows("due payout", DuePayout, due_payouts)
PAYOUTS = Rows("payout", Payout, payouts)
STORES = Rows("store", Store, stores)
RECEIPTS = Rows("receipt", Receipt, receipts)
COMMISSION_INVOICES = Rows("commission invoice", CommissionInvoice, commission_invoices)
TRANSFERS = Copies("transfer", TransferChanged, transfers)
BALANCES = Copies("balance", BalanceRead, balances)
POSTINGS = InsertOnly(postings)


def sum_of(amount: sa.ColumnElement[int], *only: sa.ColumnElement[bool]) -> sa.ColumnElement[int]:
    """Of the rows that meet the conditions `only`, as a whole number. Of no rows it is 0."""
    total = sa.func.sum(amount).filter(*only) if only else sa.func.sum(amount)
    return sa.cast(sa.func.coalesce(total, 0), sa.BigInteger)
