"""How many orders have come lately, how they fared and how long that took."""

from datetime import datetime, timedelta

import sqlalchemy as sa
from pydantic import Field

from mallbots_chassis.http.models import View
from mallbots_chassis.storage.transaction import Transaction

_BY_INTERVAL = sa.text("""
    SELECT start, figures.*
    FROM date_bin(:width, CAST(:now AS timestamptz), 'epoch') AS latest,
         generate_series(latest - 59 * :width, latest, :width) AS start,
    LATERAL (
        SELECT count(*) FILTER (WHERE status = 'completed') AS approved,
               count(*) FILTER (WHERE status = 'compensated') AS turned_back,
               count(*) FILTER (WHERE finished_at IS NULL) AS waiting,
               percentile_cont(0.5) WITHIN GROUP (ORDER BY seconds) AS p50,
               percentile_cont(0.95) WITHIN GROUP (ORDER BY seconds) AS p95
        FROM sagas, date_part('epoch', finished_at - started_at) AS seconds
        WHERE name = 'CreateOrder' AND started_at >= start AND started_at < start + :width
    ) figures
    ORDER BY start
""")


class Interval(View):
    start: datetime
    approved: int
    turned_back: int = Field(description="Rejected, or cancelled before approval.")
    waiting: int
    p50: float | None = Field(description="Seconds from a saga's start to its end.")
    p95: float | None


class Activity(View):
    interval_seconds: int
    intervals: list[Interval]
    stuck: int = Field(description="The sagas of any age that are stuck now.")


def recent_activity(tx: Transaction, seconds: int) -> Activity:
    rows = tx.execute(_BY_INTERVAL, {"now": tx.now, "width": timedelta(seconds=seconds)})
    intervals = list(map(Interval.model_validate, rows))
    stuck = tx.execute(sa.text("SELECT count(*) FROM sagas WHERE stuck")).scalar_one()
    return Activity(interval_seconds=seconds, intervals=intervals, stuck=stuck)
