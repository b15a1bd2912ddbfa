"""The gauge of what waits for an event, the processor or a person."""

from collections.abc import Iterator

import sqlalchemy as sa
from prometheus_client.core import Metric

from mallbots_chassis.observability.scraped_gauges import gauge_by
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.domain.balance_transaction import Movement
from mallbots_ledger.tables import IS_UNBOOKED, balance_transactions, payouts, sales, transfers


def waiting(tx: Transaction) -> Iterator[Metric]:
    count, is_pending = sa.select(sa.func.count()), payouts.c.status == "pending"
    is_transfer, later = payouts.c.account.is_not(None), payouts.alias()
    is_replaced = sa.exists().where(
        later.c.store_id == payouts.c.store_id, later.c.id > payouts.c.id
    )
    waits_for = sa.select(transfers.c.waits_for).where(transfers.c.id == payouts.c.id)
    cause = waits_for.scalar_subquery()
    # A charge can be disputed though its order is never handed over, and so is never a sale.
    is_only_disputed = sa.exists().where(
        balance_transactions.c.order_id == sales.c.id,
        balance_transactions.c.kind == Movement.DISPUTE,
        sales.c.order.is_(None) & sales.c.payment.is_(None),
    )
    queries = {
        "sale": count.select_from(sales).where(IS_UNBOOKED, ~is_only_disputed),
        "transfer": count.where(
            is_pending, is_transfer, cause.is_(None) | (cause == "cancellation")
        ),
        "payout_for_funds": count.where(is_pending, cause == "funds"),
        "payout_for_account": count.where(is_pending, cause == "account"),
        "payout_by_hand": count.where(is_pending, ~is_transfer),
        "failed_payout": count.where(payouts.c.status == "failed", is_transfer, ~is_replaced),
    }
    counts = {kind: tx.execute(query).scalar_one() for kind, query in queries.items()}
    meaning = "Sales that lack an event, payouts under way, and stores whose last payout failed."
    yield gauge_by("kind", "mallbots_ledger_waiting", meaning, counts)
