"""What payments stores. Locks are taken in the order of these tables."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

import sqlalchemy as sa

from mallbots_chassis.calls.owed import owed_call
from mallbots_chassis.calls.owing import Owing
from mallbots_chassis.storage.columns import Id, Time, optional, required, table_of, timer
from mallbots_chassis.storage.prepared import Prepared, any_of
from mallbots_chassis.storage.rows import Copies, Rows
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.marks import Identity
from mallbots_payments.domain.balance import Balance, BalanceTransaction
from mallbots_payments.domain.binding import Binding, Outcome
from mallbots_payments.domain.connected_account import ConnectedAccount
from mallbots_payments.domain.discrepancy import Discrepancy
from mallbots_payments.domain.disputes import Disputes
from mallbots_payments.domain.erasure_record import ErasureRecord
from mallbots_payments.domain.invoice import Invoice
from mallbots_payments.domain.payment import Payment
from mallbots_payments.domain.reference import Reference
from mallbots_payments.domain.refund import Refund
from mallbots_payments.domain.transfer import Transfer

metadata = sa.MetaData()

bindings = table_of(Binding, "bindings", metadata)

# Paid for, and not handed over.
IS_CHARGED = sa.text("status = 'charged'")
invoices = table_of(
    Invoice,
    "invoices",
    metadata,
    optional("paid_at", Time, index=True),
    sa.Index("invoices_charged", "id", postgresql_where=IS_CHARGED),
    sa.Index(
        "invoices_naming", "customer_id", postgresql_where=sa.text("collected_by IS NOT NULL")
    ),
    *timer("invoices"),
)

payments = table_of(
    Payment,
    "payments",
    metadata,
    optional("intent_id", sa.Text, index=True),
    *owed_call("payments"),
)


def _refund_table(name: str) -> sa.Table:
    return table_of(
        Refund,
        name,
        metadata,
        required("intent_id", sa.Text),
        optional("processor_id", sa.Text),
        optional("made_by", Id),
        optional("borne_by", Id),
        *owed_call(name),
        sa.Index(f"{name}_by_order", "order_id", "id"),
    )


refunds = _refund_table("refunds")
# Release 0.2.0 let a return fall on other stores. Its figures stand, so the audit must know them.
refunds.append_column(required("has_old_shares", sa.Boolean, server_default="false"))
# Refunds of what was captured beyond an invoice. They are no news to other services.
corrections = _refund_table("corrections")

disputes = table_of(Disputes, "disputes", metadata)

transfers = table_of(
    Transfer,
    "transfers",
    metadata,
    required("amount", sa.BigInteger),
    optional("processor_id", sa.Text),
    *owed_call("transfers"),
)

connected_accounts = table_of(
    ConnectedAccount,
    "connected_accounts",
    metadata,
    required("store_id", Id, index=True),
    *owed_call("connected_accounts"),
)

balance_transactions = table_of(
    BalanceTransaction,
    "balance_transactions",
    metadata,
    required("amount", sa.BigInteger),
    required("fee", sa.BigInteger),
    required("created_at", Time, index=True),
)

balances = table_of(
    Balance,
    "balances",
    metadata,
    required("available", sa.BigInteger),
    required("pending", sa.BigInteger),
)

discrepancies = table_of(
    Discrepancy,
    "discrepancies",
    metadata,
    optional("resolved_by", Id),
    sa.Index("discrepancies_by_status", "status", "since", "id"),
)


@dataclass(frozen=True)
class Sweep(Owing):
    """How far a list of the processor's is read. A pass goes from the newest back to `since`."""

    since: datetime
    after: str | None
    newest: datetime | None


@dataclass(frozen=True)
class Erasure:
    id: str
    is_erased: bool
    version: int


# Each has one row, written by a migration. The balance's first pass goes back to the BEGINNING.
BEGINNING = datetime(1970, 1, 1, tzinfo=UTC)
sweeps = table_of(Sweep, "sweeps", metadata, *owed_call("sweeps"))
balance_sweeps = table_of(Sweep, "balance_sweeps", metadata, *owed_call("balance_sweeps"))
erasures = table_of(Erasure, "erasures", metadata)
erasure_records = table_of(
    ErasureRecord, "erasure_records", metadata, *owed_call("erasure_records")
)
# The migration writes one row. A recovery adds any id that the mall had in the lost time.
identities = table_of(Identity, "identities", metadata)
references = table_of(Reference, "hold_references", metadata)

REFERENCES = Rows("reference", Reference, references)
BINDINGS = Rows("binding", Binding, bindings)
INVOICES = Rows("invoice", Invoice, invoices)
PAYMENTS = Rows("payment", Payment, payments)
REFUNDS = Rows("refund", Refund, refunds)
CORRECTIONS = Rows("correction", Refund, corrections)
DISPUTES = Rows("disputes", Disputes, disputes)
TRANSFERS = Rows("transfer", Transfer, transfers)
DISCREPANCIES = Rows("discrepancy", Discrepancy, discrepancies)
ERASURES = Copies("customer", Erasure, erasures)
ERASURE_RECORDS = Rows("erasure record", ErasureRecord, erasure_records)
SWEEPS = Rows("sweep", Sweep, sweeps)
ACCOUNTS = Rows("connected account", ConnectedAccount, connected_accounts)
BALANCE_SWEEPS = Rows("balance sweep", Sweep, balance_sweeps)
BALANCE_TRANSACTIONS = Rows("balance transaction", BalanceTransaction, balance_transactions)
BALANCES = Rows("balance", Balance, balances)
IDENTITIES = Rows("identity", Identity, identities)

_BY_INTENTS = Prepared(
    PAYMENTS.select.where(payments.c.intent_id == any_of("intents")), only_reads=True
)


def lock_hold(tx: Transaction, payment_id: str | None) -> Payment | None:
    return PAYMENTS.lock_if_any(tx, payment_id) if payment_id else None


def read_hold(tx: Transaction, payment_id: str | None) -> Payment | None:
    return PAYMENTS.read(tx, payment_id) if payment_id else None


def holds_by_intent(tx: Transaction, intent_ids: Iterable[str | None]) -> dict[str | None, Payment]:
    tx.flush()  # A fetch sees no waiting write.
    rows = tx.fetch(_BY_INTENTS, intents=list(filter(None, intent_ids)))
    return {hold.intent_id: hold for hold in map(PAYMENTS.parse, rows)}


def lock_refunds(tx: Transaction, rows: Rows[Refund], order_id: str) -> tuple[Refund, ...]:
    ids = tx.execute(sa.select(rows.table.c.id).filter_by(order_id=order_id)).scalars()
    return tuple(refund for _, refund in sorted(rows.lock_all(tx, ids).items()))


def save_binding(tx: Transaction, outcome: Outcome) -> Binding:
    answer, hold = outcome
    if hold:
        PAYMENTS.save(tx, hold)
    return BINDINGS.save(tx, answer)
