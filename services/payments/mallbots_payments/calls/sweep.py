"""A slow pass over the processor's events, for the webhooks that never came."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import sqlalchemy as sa

from mallbots_chassis.calls.owed import Backoff, OwedCalls
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.calls.holds import HoldCalls
from mallbots_payments.processor.client import Processor
from mallbots_payments.tables import SWEEPS, Sweep, sweeps

# An event can appear in the list a little after a newer one.
_OVERLAP = timedelta(minutes=5)


@dataclass(frozen=True)
class Page:
    newest: datetime | None
    # The page's last event, if older ones follow.
    more_after: str | None


class SweepCalls(OwedCalls[Sweep, Sweep, Page]):
    """Each try reads one page of events, so a pass that fails goes on from where it was."""

    rows = SWEEPS
    kinds = ("sweep",)
    kind = sa.case((sweeps.c.tries > 0, "sweep"))
    backoff = Backoff(timedelta(seconds=10))
    lease = timedelta(minutes=1)
    callers = batch = 1

    def __init__(self, holds: HoldCalls, processor: Processor) -> None:
        super().__init__(holds.database)
        self._holds = holds
        self._processor = processor

    def call(self, request: Sweep) -> Page:
        events, has_more = self._processor.events(request.since, request.after_event)
        self._holds.follow_events(events)
        newest = request.newest or (events[0].created if events else None)
        return Page(newest, events[-1].id if has_more else None)

    def record(self, tx: Transaction, id_: str, answer: Page) -> None:
        sweep = replace(SWEEPS.lock(tx, id_), tries=0, after_event=answer.more_after)
        if answer.more_after:
            SWEEPS.save(tx, replace(sweep, newest=answer.newest, due_at=tx.now))
            return
        # By the processor's clock, which dates the events.
        since = max(sweep.since, answer.newest - _OVERLAP) if answer.newest else sweep.since
        due_at = tx.now + self._holds.settings.stripe_sweep_interval
        SWEEPS.save(tx, replace(sweep, since=since, newest=None, due_at=due_at))
