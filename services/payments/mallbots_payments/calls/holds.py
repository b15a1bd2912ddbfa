"""The calls that a hold owes: to authorize, capture or void it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

import sqlalchemy as sa

from mallbots_chassis.calls.owed import Backoff, OwedCalls
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.domain.payment import Call, Intent, Owed, Payment, Seen, Status
from mallbots_payments.processor.client import Processor
from mallbots_payments.processor.events import Hint
from mallbots_payments.processor.lanes import Lane
from mallbots_payments.queries import holds_named_by
from mallbots_payments.reconciling import change_hold
from mallbots_payments.settings import PaymentsSettings
from mallbots_payments.tables import PAYMENTS, payments


@dataclass(frozen=True)
class Request:
    """One try may take several calls, such as a read and then a capture, but each only once."""

    call: Call
    hold: Payment
    earlier: frozenset[Call] = frozenset()


@dataclass(frozen=True)
class Answer:
    intent: Intent
    made: frozenset[Call]
    owed: Owed | None


class HoldCalls(OwedCalls[Payment, Request, Answer]):
    rows = PAYMENTS
    kinds = tuple(Owed)
    # During 3-D Secure it is the customer who is waited for.
    kind = sa.case((payments.c.status != Status.REQUIRES_ACTION, payments.c.owed))
    order_id = payments.c.order_id
    urgent = payments.c.owed.is_not_distinct_from(Owed.CAPTURE)
    tries_may_overlap = True
    backoff = Backoff(timedelta(seconds=4), longest=timedelta(hours=1))

    def __init__(
        self, database: Database, processor: Processor, settings: PaymentsSettings
    ) -> None:
        super().__init__(database)
        self.settings = settings
        self._processor = processor
        # Short, since the counter waits it out after a crash.
        self.lease = settings.stripe_timeout + timedelta(seconds=4)

    def review(self, tx: Transaction, state: Payment) -> Payment:
        return state.wake(tx.now)

    def request(self, tx: Transaction, state: Payment) -> Request:
        return Request(state.next_call(None) or Call.READ, state)

    def call(self, request: Request) -> Answer:
        call, hold = request.call, request.hold
        intent = self._processor.make(call, hold, _lane_of(hold))
        if hold.owed is Owed.VOID and intent.refusal and _is_unmoved(call, intent):
            raise Unavailable(f"The card processor refused to {call} it: {intent.refusal}")
        return Answer(intent, request.earlier | {call}, hold.owed)

    def record(self, tx: Transaction, id_: str, answer: Answer) -> Request | None:
        hold = self._observe(tx, id_, answer.intent)
        call = hold.next_call(answer.intent.seen) if hold.owed is answer.owed else None
        return Request(call, hold, answer.made) if call and call not in answer.made else None

    def next_try(self, state: Payment, now: datetime) -> datetime:
        due_at = super().next_try(state, now)
        if state.owed is Owed.CAPTURE:
            return min(due_at, now + timedelta(minutes=1))
        return min(due_at, state.expires_at) if state.is_unused else due_at

    def refresh(self, hold: Payment, lane: Lane) -> tuple[Payment, Intent]:
        """Take in how the processor sees it now. Call it with no transaction open."""
        intent = self._processor.make(Call.READ, hold, lane)
        return self.database.run(partial(self._observe, id_=hold.id, intent=intent)), intent

    def hear(self, hints: Sequence[Hint]) -> None:
        """Read each hold of which an event may know more than we do."""
        named = self.database.run(partial(holds_named_by, hints=hints))
        for hold in {hold.id: hold for hint, hold in named if hint.is_news_to(hold)}.values():
            self.refresh(hold, Lane.BACKGROUND)

    def _observe(self, tx: Transaction, id_: str, intent: Intent) -> Payment:
        hold = change_hold(tx, id_, lambda current: current.observe(intent, tx.now))
        if hold.status is Status.AUTHORIZED:
            self.settings.decline_quota.give_back(tx, hold.customer_id, counted_at=hold.created_at)
        return hold


def _lane_of(hold: Payment) -> Lane:
    if hold.owed is Owed.CAPTURE:
        return Lane.COUNTER
    return Lane.CUSTOMER if hold.status is Status.PROCESSING else Lane.BACKGROUND


def _is_unmoved(call: Call, intent: Intent) -> bool:
    """Whether a refused void has learnt nothing that ends it, or that another call could mend."""
    if intent.seen is Seen.CAPTURED:
        return call is Call.REFUND and intent.statement.kept > 0
    return intent.seen is not Seen.GONE
