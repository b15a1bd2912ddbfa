"""What the processor's records say of stores' money and of their payouts."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime, timedelta

import sqlalchemy as sa

from mallbots_chassis.storage.columns import Time
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.domain.accounts import Store
from mallbots_ledger.domain.balance_transaction import Movement
from mallbots_ledger.domain.payout import Payout, Progress
from mallbots_ledger.tables import TRANSFERS, postings, sales, sum_of
from mallbots_ledger.tables import balance_transactions as transactions

# So that a store is paid in the end, even if its sale's charge is never heard of.
_SETTLES_AT_THE_LATEST = timedelta(days=31)


def unsettled_of(tx: Transaction, stores: Collection[Store]) -> dict[str, int]:
    """By store, the part of its balance that it earned on sales whose money is still pending."""
    earliest = tx.now - _SETTLES_AT_THE_LATEST
    # A day more, since the mall's clock may be behind UTC.
    is_recent = postings.c.day >= earliest.date() - timedelta(days=1)
    earned = (
        sa.select(postings.c.store_id, postings.c.order_id, -sum_of(postings.c.amount))
        .where(postings.c.store_id.in_([store.id for store in stores]), is_recent)
        .group_by(postings.c.store_id, postings.c.order_id)
        .subquery()
    )
    store_id, order_id, amount = earned.c
    is_pending = sa.case(
        (_available_at(order_id) <= tx.now, False), else_=_charged_at(order_id) > earliest
    )
    pending = sa.select(store_id, sum_of(amount, amount > 0).label("amount"))
    pending = pending.where(is_pending).group_by(store_id)
    found = Counter({row.store_id: row.amount for row in tx.execute(pending)})
    return {store.id: min(found[store.id], max(0, store.balance)) for store in stores}


def progress_of(tx: Transaction, payouts: Collection[Payout]) -> dict[str, Progress]:
    ids = [payout.id for payout in payouts]
    waits_for = {id_: each.waits_for for id_, each in TRANSFERS.read_all(tx, ids).items()}
    reversals = (
        sa.select(transactions.c.payout_id, sum_of(transactions.c.amount).label("amount"))
        .where(transactions.c.payout_id.in_(ids), transactions.c.kind == Movement.TRANSFER_REVERSAL)
        .group_by(transactions.c.payout_id)
    )
    reversed_ = Counter({row.payout_id: row.amount for row in tx.execute(reversals)})
    return {each.id: Progress(each, waits_for.get(each.id), reversed_[each.id]) for each in payouts}


def _available_at(order_id: sa.ColumnElement[str]) -> sa.ScalarSelect[datetime]:
    """Null if its charge has not been heard of."""
    of_its_charge = transactions.c.order_id == order_id, transactions.c.kind == Movement.CHARGE
    return (
        sa.select(sa.func.max(transactions.c.available_at)).where(*of_its_charge).scalar_subquery()
    )


def _charged_at(order_id: sa.ColumnElement[str]) -> sa.ScalarSelect[datetime]:
    """Null if the whole invoice was waived."""
    payment = sales.c.payment
    was_charged = payment["amount"].as_integer() > payment["waived"].as_integer()
    paid_at = sa.select(sa.cast(payment["paid_at"].astext, Time))
    return paid_at.where(sales.c.id == order_id, was_charged).scalar_subquery()
