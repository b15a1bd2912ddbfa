"""How sagas end, and how those that have not are doing."""

from collections.abc import Iterator
from datetime import datetime

import sqlalchemy as sa
from prometheus_client import Histogram
from prometheus_client.core import Metric

from mallbots_chassis.readings import gauge
from mallbots_chassis.storage.transaction import Transaction
from mallbots_cosec.domain import Saga, Status
from mallbots_cosec.sagas import PLANS

DURATIONS = Histogram(
    "mallbots_saga_duration_seconds",
    "From a saga's start to its end.",
    ["saga", "outcome"],
    buckets=(0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 900, 3600),
    registry=None,
)
# Made now, because rate() misses the first count of a series that appears with it.
_SERIES = {
    (name, outcome): DURATIONS.labels(name, outcome)
    for name, _ in PLANS
    for outcome in (Status.COMPLETED, Status.COMPENSATED)
}

# Literals, so that the plan can use the partial indexes.
_UNFINISHED = sa.text("""
    SELECT count(*) AS running, count(*) FILTER (WHERE stuck) AS stuck, min(started_at) AS oldest
    FROM sagas WHERE status IN ('running', 'compensating')
""")


def count_end(saga: Saga, at: datetime) -> None:
    _SERIES[saga.name, saga.status].observe((at - saga.started_at).total_seconds())


def unfinished(tx: Transaction) -> Iterator[Metric]:
    row = tx.execute(_UNFINISHED).one()
    age = (tx.now - (row.oldest or tx.now)).total_seconds()
    yield gauge("mallbots_sagas_running", "Sagas that have not ended.", row.running)
    yield gauge("mallbots_sagas_stuck", "Sagas with a reply overdue or refused.", row.stuck)
    yield gauge("mallbots_oldest_running_saga_age_seconds", "0 while none is running.", age)
