"""How sagas end, and how those that have not are doing."""

from collections.abc import Iterable, Iterator

import sqlalchemy as sa
from prometheus_client import Histogram
from prometheus_client.core import Metric

from mallbots_chassis.observability.scraped_gauges import gauge
from mallbots_chassis.sagas.saga import Status
from mallbots_chassis.storage.transaction import Transaction

# Literals, so that Postgres can use the partial indexes.
_UNFINISHED = sa.text("""
    SELECT count(*) AS running, count(*) FILTER (WHERE stuck) AS stuck,
           min(started_at) FILTER (WHERE attempts > 0) AS oldest
    FROM sagas WHERE status IN ('running', 'compensating')
""")


def durations(names: Iterable[str]) -> Histogram:
    histogram = Histogram(
        "mallbots_saga_duration_seconds",
        "From a saga's start to its end.",
        ["saga", "outcome"],
        buckets=(0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 900, 3600),
        registry=None,
    )
    # Made now, because rate() misses the first count of a series that appears with it.
    for name in names:
        for outcome in Status.COMPLETED, Status.COMPENSATED:
            histogram.labels(name, outcome)
    return histogram


def unfinished(tx: Transaction) -> Iterator[Metric]:
    row = tx.execute(_UNFINISHED).one()
    age = (tx.now - (row.oldest or tx.now)).total_seconds()
    yield gauge("mallbots_sagas_running", "Sagas that have not ended.", row.running)
    yield gauge("mallbots_sagas_stuck", "Sagas with a reply overdue or refused.", row.stuck)
    yield gauge("mallbots_oldest_running_saga_age_seconds", "0 while none awaits a reply.", age)
