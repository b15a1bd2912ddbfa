"""The gauges of what waits for a person."""

from collections.abc import Iterator

import sqlalchemy as sa
from prometheus_client.core import Metric

from mallbots_chassis.observability.scraped_gauges import gauge, gauge_by
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.domain.discrepancy import DiscrepancyStatus, Kind
from mallbots_payments.latest_holds import latest_refusals
from mallbots_payments.tables import IS_CHARGED, discrepancies, invoices


def open_discrepancies(tx: Transaction) -> Iterator[Metric]:
    query = sa.select(discrepancies.c.kind, sa.func.count().label("n"))
    rows = tx.execute(query.filter_by(status=DiscrepancyStatus.OPEN).group_by(discrepancies.c.kind))
    counts = dict.fromkeys(map(str, Kind), 0) | {row.kind: row.n for row in rows}
    yield gauge_by("kind", "mallbots_payment_discrepancies", "Waiting for a person.", counts)


def awaiting_hand_over(tx: Transaction) -> Iterator[Metric]:
    figures = sa.func.count().label("n"), sa.func.min(invoices.c.paid_at).label("since")
    found = tx.execute(sa.select(*figures).where(IS_CHARGED)).one()
    meaning = "Orders that are paid for, and still at the counter."
    yield gauge("mallbots_awaiting_hand_over", meaning, found.n)
    age = max(0, (tx.now - found.since).total_seconds()) if found.since else 0
    yield gauge("mallbots_oldest_awaiting_hand_over_age_seconds", "0 while there is none.", age)


def refused_holds(tx: Transaction) -> Iterator[Metric]:
    meaning = "Customers whose holds the processor has refused to try, since it last tried one."
    customers = {hold.customer_id for hold in latest_refusals(tx)}
    yield gauge("mallbots_customers_refused", meaning, len(customers))
