"""Keeping and publishing the processor's balance, with whose money each transaction is."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

import sqlalchemy as sa

from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.marks import Marks
from mallbots_payments.domain.balance import (
    THE_BALANCE,
    Balance,
    BalanceTransaction,
    Kind,
    next_version,
)
from mallbots_payments.domain.payment import Payment
from mallbots_payments.identity import read_identities
from mallbots_payments.processor.balances import FoundTransaction, Funds
from mallbots_payments.publishing import BALANCE_PUBLISHER, TRANSACTION_PUBLISHER
from mallbots_payments.tables import (
    BALANCE_TRANSACTIONS,
    BALANCES,
    TRANSFERS,
    balance_transactions,
    holds_by_intent,
    payments,
)

# Far longer than a hold waits for its order.
_MAY_CHANGE_HANDS_FOR = timedelta(days=1)


def keep_transactions(tx: Transaction, found: Sequence[FoundTransaction]) -> None:
    known = BALANCE_TRANSACTIONS.lock_all(tx, [each.transaction.id for each in found])
    if not (new := [each for each in found if each.transaction.id not in known]):
        return
    holds = holds_by_intent(tx, [each.intent_id for each in new])
    payouts = TRANSFERS.read_all(tx, [each.payout_id for each in new if each.payout_id])
    marks = Marks(read_identities(tx))
    for each in reversed(new):
        is_our_payout = each.payout_id in payouts or marks.is_ours(each.mark)
        TRANSACTION_PUBLISHER.save(tx, _whose(each, holds.get(each.intent_id), is_our_payout))


def newly_disputed(tx: Transaction, found: Sequence[FoundTransaction]) -> list[Payment]:
    disputes = {x.transaction.id: x for x in found if x.transaction.kind is Kind.DISPUTE}
    unseen = disputes.keys() - BALANCE_TRANSACTIONS.read_all(tx, disputes).keys()
    return list(holds_by_intent(tx, [disputes[id_].intent_id for id_ in unseen]).values())


def follow_their_holds(tx: Transaction, since: datetime) -> None:
    """A hold that somebody has captured by hand may be taken by an order only afterwards."""
    moved = sa.select(balance_transactions.c.id, payments.c.order_id).where(
        balance_transactions.c.created_at > since - _MAY_CHANGE_HANDS_FOR,
        payments.c.id == balance_transactions.c.payment_id,
        payments.c.order_id.is_distinct_from(balance_transactions.c.order_id),
    )
    orders = {row.id: row.order_id for row in tx.execute(moved)}
    for id_, each in BALANCE_TRANSACTIONS.lock_all(tx, orders).items():
        TRANSACTION_PUBLISHER.save(
            tx, replace(each, order_id=orders[id_], version=each.version + 1)
        )


def keep_balance(tx: Transaction, funds: Funds, currency: str) -> None:
    version = next_version(BALANCES.lock_if_any(tx, THE_BALANCE), tx.now)
    BALANCE_PUBLISHER.save(
        tx, Balance(THE_BALANCE, funds.available, funds.pending, currency, tx.now, version)
    )


def _whose(
    found: FoundTransaction, hold: Payment | None, is_our_payout: bool
) -> BalanceTransaction:
    transaction = found.transaction
    match transaction.kind:
        case Kind.CHARGE | Kind.REFUND | Kind.DISPUTE if hold:
            return replace(transaction, payment_id=hold.id, order_id=hold.order_id)
        case Kind.TRANSFER | Kind.TRANSFER_REVERSAL if is_our_payout:
            return replace(transaction, payout_id=found.payout_id, store_id=found.store_id)
        case Kind.BANK | Kind.FEE:
            return transaction
        case _:
            return replace(transaction, kind=Kind.OTHER)
