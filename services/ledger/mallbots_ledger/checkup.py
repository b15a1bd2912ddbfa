"""What the doctor says of the mall's commission."""

from collections.abc import Iterator
from datetime import timedelta

import sqlalchemy as sa

from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.domain.balance_transaction import Movement
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import STORES, sum_of
from mallbots_ledger.tables import balance_transactions as transactions
from mallbots_mall.doctor.findings import Finding, advice
from mallbots_mall.money import WHOLE, format_rate, half_up

_RECENT = timedelta(days=30)
_MOST_NAMED = 3


def check_invoices(tx: Transaction, settings: LedgerSettings) -> Iterator[Finding]:
    stores = (STORES.parse(row) for row in tx.execute(STORES.select).all())
    if settings.missing_details and any(store.rate or store.commission for store in stores):
        yield advice(
            "no_mall_details",
            "Stores get no invoice for their commission while the mall's own details are missing.",
            remedy=f"Set {', '.join(settings.missing_details)}. See docs/month-end.md.",
        )


def check_commission(tx: Transaction) -> Iterator[Finding]:
    """Before the first charge the fees are unknown, and only a commission of 0 is too little."""
    fee_rate = _fee_rate(tx)
    stores = (STORES.parse(row) for row in tx.execute(STORES.select).all())
    names = sorted(store.seller.name for store in stores if store.rate < max(1, fee_rate))
    if names:
        others = f" and {len(names) - _MOST_NAMED} more" if names[_MOST_NAMED:] else ""
        share = f", which are {format_rate(fee_rate)} of recent charges" if fee_rate else ""
        yield advice(
            "commission_under_fees",
            f"The commission of {', '.join(names[:_MOST_NAMED])}{others} does not cover Stripe's "
            f"fees{share}. The mall pays those.",
            remedy="Raise the commission in the store's settings, or top up the mall's balance at "
            "Stripe so that payouts do not wait. Operations, Reconciliation says by how much.",
        )


def _fee_rate(tx: Transaction) -> int:
    sums = (sum_of(transactions.c[name]).label(name) for name in ("fee", "amount"))
    recent = sa.select(*sums).where(
        transactions.c.kind == Movement.CHARGE, transactions.c.created_at > tx.now - _RECENT
    )
    charges = tx.execute(recent).one()
    return half_up(charges.fee * WHOLE, charges.amount) if charges.amount > 0 else 0
