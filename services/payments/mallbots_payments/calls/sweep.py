"""Slow passes over the processor's lists: its events, and its balance's transactions."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

import sqlalchemy as sa

from mallbots_chassis.calls.owed import Backoff, OwedCalls
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments import balance_keeping
from mallbots_payments.calls.holds import HoldCalls
from mallbots_payments.processor.balances import Funds
from mallbots_payments.processor.client import Processor
from mallbots_payments.processor.priority_lanes import Lane
from mallbots_payments.tables import BALANCE_SWEEPS, SWEEPS, Sweep

# An entry can appear in a list a little after a newer one.
_OVERLAP = timedelta(minutes=5)


@dataclass(frozen=True)
class Page:
    # As the try found it.
    sweep: Sweep
    newest: datetime | None
    # The page's last entry, if older ones follow.
    more_after: str | None


@dataclass(frozen=True)
class BalancePage(Page):
    # Read with a pass's last page.
    funds: Funds | None


P = TypeVar("P", bound=Page)


class _Sweeping(OwedCalls[Sweep, Sweep, P]):
    """Each try reads one page, so a pass that fails goes on from where it was."""

    backoff = Backoff(timedelta(seconds=10))
    lease = timedelta(minutes=1)
    callers = batch = 1

    def __init__(self, holds: HoldCalls, processor: Processor) -> None:
        super().__init__(holds.database)
        self._holds = holds
        self._processor = processor
        self.kind = sa.case((self.rows.table.c.tries > 0, self.kinds[0]))

    def record(self, tx: Transaction, id_: str, answer: P) -> None:
        sweep = self.rows.lock(tx, id_)
        if sweep.due_at != answer.sweep.due_at:  # Another pass has begun meanwhile.
            return
        newest = sweep.newest or answer.newest
        sweep = replace(sweep, tries=0, after=answer.more_after)
        if answer.more_after:
            self.rows.save(tx, replace(sweep, newest=newest, due_at=tx.now))
            return
        # By the processor's clock, which dates the entries.
        since = max(sweep.since, newest - _OVERLAP) if newest else sweep.since
        due_at = tx.now + self._holds.settings.stripe_sweep_interval
        self.rows.save(tx, replace(sweep, since=since, newest=None, due_at=due_at))


class SweepCalls(_Sweeping[Page]):
    """For the webhooks that never came."""

    rows = SWEEPS
    kinds = ("sweep",)

    def call(self, request: Sweep) -> Page:
        events, has_more = self._processor.events(request.since, request.after)
        self._holds.follow_events(events)
        newest = events[0].created if events else None
        return Page(request, newest, events[-1].id if has_more else None)


class BalanceCalls(_Sweeping[BalancePage]):
    """For the ledger, which books the fees and compares the rest."""

    rows = BALANCE_SWEEPS
    kinds = ("balance",)

    def call(self, request: Sweep) -> BalancePage:
        balances, currency = self._processor.balances, self._holds.settings.currency
        found, more_after = balances.transactions(currency, request.since, request.after)
        funds = None if more_after else balances.funds(currency)
        # A dispute's events last for only 30 days, and its transactions for ever.
        for hold in self.database.run(partial(balance_keeping.newly_disputed, found=found)):
            self._holds.refresh(hold, Lane.BACKGROUND)
        self.database.run(partial(balance_keeping.keep_transactions, found=found))
        newest = found[0].transaction.created_at if found else None
        return BalancePage(request, newest, more_after, funds)

    def record(self, tx: Transaction, id_: str, answer: BalancePage) -> None:
        super().record(tx, id_, answer)
        if answer.funds:
            balance_keeping.follow_their_holds(tx, answer.sweep.since)
            balance_keeping.keep_balance(tx, answer.funds, self._holds.settings.currency)
