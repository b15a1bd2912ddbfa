"""What payments stores. Locks are taken in the order of these tables."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from mallbots_chassis.calls.owed import owed_call
from mallbots_chassis.calls.owing import Owing
from mallbots_chassis.storage.columns import Id, Time, key, optional, required, timer
from mallbots_chassis.storage.rows import Copies, Rows
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.domain.binding import Binding, Outcome
from mallbots_payments.domain.discrepancy import Discrepancy
from mallbots_payments.domain.disputes import Disputes
from mallbots_payments.domain.invoice import Invoice
from mallbots_payments.domain.payment import Payment
from mallbots_payments.domain.reference import Reference
from mallbots_payments.domain.refund import Refund
from mallbots_payments.domain.transfer import Transfer

metadata = sa.MetaData()

bindings = sa.Table(
    "bindings", metadata, key(), optional("payment_id", Id), optional("refusal", sa.Text)
)

# Paid for, and not handed over.
IS_CHARGED = sa.text("status = 'charged'")
invoices = sa.Table(
    "invoices",
    metadata,
    key(),
    required("customer_id", Id),
    optional("payment_id", Id),
    required("amount", sa.Integer),
    required("currency", sa.Text),
    required("collect_by", Time),
    required("status", sa.Text),
    optional("reason", sa.Text),
    required("waived", sa.Integer),
    required("refunded", sa.Integer),
    required("version", sa.Integer),
    required("lines", JSONB, server_default="[]"),
    required("taken_off", JSONB, server_default="[]"),
    required("needs_card", sa.Boolean, server_default="false"),
    optional("hand_over", JSONB),
    optional("collected_by", sa.Text),
    optional("paid_at", Time, index=True),
    optional("handed_over_at", Time),
    sa.Index("invoices_charged", "id", postgresql_where=IS_CHARGED),
    sa.Index(
        "invoices_naming", "customer_id", postgresql_where=sa.text("collected_by IS NOT NULL")
    ),
    *timer("invoices"),
)

payments = sa.Table(
    "payments",
    metadata,
    key(),
    required("customer_id", Id),
    required("amount", sa.Integer),
    required("currency", sa.Text),
    required("payment_method", sa.Text),
    required("created_at", Time),
    required("expires_at", Time),
    required("status", sa.Text),
    optional("failure", sa.Text),
    optional("order_id", Id),
    optional("to_capture", sa.Integer),
    optional("intent_id", sa.Text, index=True),
    optional("owed", sa.Text),
    optional("statement", JSONB),
    required("is_unknown", sa.Boolean, server_default="false"),
    *owed_call("payments"),
)


def _refund_table(name: str) -> sa.Table:
    return sa.Table(
        name,
        metadata,
        key(),
        required("order_id", Id),
        required("customer_id", Id),
        required("intent_id", sa.Text),
        required("amount", sa.Integer),
        required("currency", sa.Text),
        required("reason", sa.Text),
        required("created_at", Time),
        required("status", sa.Text),
        optional("failure", sa.Text),
        required("spent_keys", sa.Integer),
        required("version", sa.Integer),
        optional("made_by", Id),
        optional("processor_id", sa.Text),
        required("lines", JSONB, server_default="[]"),
        required("restock", sa.Boolean, server_default="false"),
        optional("borne_by", Id),
        optional("shares", JSONB),
        optional("succeeded_as", sa.Integer),
        optional("failed_as", sa.Integer),
        *owed_call(name),
        sa.Index(f"{name}_by_order", "order_id", "id"),
    )


refunds = _refund_table("refunds")
# Release 0.2.0 let a return fall on other stores. Its figures stand, so the audit must know them.
refunds.append_column(required("has_old_shares", sa.Boolean, server_default="false"))
# Refunds of what was captured beyond an invoice. They are no news to other services.
corrections = _refund_table("corrections")

disputes = sa.Table(
    "disputes",
    metadata,
    key(),
    required("order_id", Id),
    required("open", sa.Integer),
    required("lost", sa.Integer),
    required("version", sa.Integer),
)

transfers = sa.Table(
    "transfers",
    metadata,
    key(),
    required("store_id", Id),
    required("account", sa.Text),
    required("amount", sa.BigInteger),
    required("currency", sa.Text),
    required("status", sa.Text),
    optional("processor_id", sa.Text),
    optional("failure", sa.Text),
    required("version", sa.Integer),
    optional("reply_to", JSONB),
    required("spent_keys", sa.Integer),
    *owed_call("transfers"),
)

discrepancies = sa.Table(
    "discrepancies",
    metadata,
    key(),
    required("kind", sa.Text),
    required("payment_id", Id),
    optional("order_id", Id),
    required("amount", sa.Integer),
    required("currency", sa.Text),
    required("detail", sa.Text),
    required("since", Time),
    required("status", sa.Text),
    required("stands", sa.Boolean),
    optional("resolved_by", Id),
    optional("note", sa.Text),
    sa.Index("discrepancies_by_status", "status", "since", "id"),
)

# One row, written by the migration.
sweeps = sa.Table(
    "sweeps",
    metadata,
    key(),
    required("since", Time),
    optional("after_event", sa.Text),
    optional("newest", Time),
    *owed_call("sweeps"),
)


@dataclass(frozen=True)
class Sweep(Owing):
    """How far the processor's events are read. A pass goes from the newest back to `since`."""

    since: datetime
    after_event: str | None
    newest: datetime | None


erasures = sa.Table(
    "erasures", metadata, key(), required("is_erased", sa.Boolean), required("version", sa.Integer)
)


@dataclass(frozen=True)
class Erasure:
    id: str
    is_erased: bool
    version: int


references = sa.Table("hold_references", metadata, key(), required("payment_id", Id))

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
SWEEPS = Rows("sweep", Sweep, sweeps)


def lock_hold(tx: Transaction, payment_id: str | None) -> Payment | None:
    return PAYMENTS.lock_if_any(tx, payment_id) if payment_id else None


def read_hold(tx: Transaction, payment_id: str | None) -> Payment | None:
    return PAYMENTS.read(tx, payment_id) if payment_id else None


def lock_refunds(tx: Transaction, rows: Rows[Refund], order_id: str) -> tuple[Refund, ...]:
    ids = tx.execute(sa.select(rows.table.c.id).filter_by(order_id=order_id)).scalars()
    return tuple(refund for _, refund in sorted(rows.lock_all(tx, ids).items()))


def save_binding(tx: Transaction, outcome: Outcome) -> Binding:
    answer, hold = outcome
    if hold:
        PAYMENTS.save(tx, hold)
    return BINDINGS.save(tx, answer)
