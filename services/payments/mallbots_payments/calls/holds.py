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
from mallbots_payments.domain.payment import Call, Intent, IntentStatus, Owed, Payment, Status
from mallbots_payments.processor.client import Processor
from mallbots_payments.processor.events import StripeEvent
from mallbots_payments.processor.priority_lanes import Lane
from mallbots_payments.reconciling import holds_with_news, observe_hold
from mallbots_payments.settings import PaymentsSettings
from mallbots_payments.tables import PAYMENTS, payments

_HAS_A_PENDING_REFUND = payments.c.statement.contains({"refunds": [{"status": "pending"}]})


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
    kinds = (*Owed, "pending_refund")
    kind = sa.case(
        ((payments.c.owed == Owed.VOID) & _HAS_A_PENDING_REFUND, "pending_refund"),
        # During 3-D Secure it is the customer who is waited for.
        (payments.c.status != Status.REQUIRES_ACTION, payments.c.owed),
    )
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
        return state.expire_if_due(tx.now)

    def request(self, tx: Transaction, state: Payment) -> Request:
        return Request(state.next_call(None) or Call.READ, state)

    def call(self, request: Request) -> Answer:
        call, hold = request.call, request.hold
        intent = self._processor.make(call, hold, _lane_of(hold))
        if hold.owed is Owed.VOID and intent.refusal and _is_stuck(call, intent):
            raise Unavailable(f"The card processor refused to {call} it: {intent.refusal}")
        return Answer(intent, request.earlier | {call}, hold.owed)

    def record(self, tx: Transaction, id_: str, answer: Answer) -> Request | None:
        hold = self._observe(tx, id_, answer.intent)
        call = hold.next_call(answer.intent.status) if hold.owed is answer.owed else None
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

    def follow_events(self, events: Sequence[StripeEvent]) -> None:
        """Read each hold of which an event may know more than we do."""
        for hold in self.database.run(partial(holds_with_news, events=events)).values():
            self.refresh(hold, Lane.BACKGROUND)

    def _observe(self, tx: Transaction, id_: str, intent: Intent) -> Payment:
        hold = observe_hold(tx, id_, intent)
        if hold.status is Status.AUTHORIZED or hold.is_refused:
            self.settings.decline_quota.give_back(tx, hold.customer_id, counted_at=hold.created_at)
        return hold


def _lane_of(hold: Payment) -> Lane:
    if hold.owed is Owed.CAPTURE:
        return Lane.COUNTER
    return Lane.CUSTOMER if hold.status is Status.PROCESSING else Lane.BACKGROUND


def _is_stuck(call: Call, intent: Intent) -> bool:
    """Whether a refused void is still needed, and no other call would get it further."""
    if intent.status is IntentStatus.CAPTURED:
        return call is Call.REFUND and intent.statement.kept > 0
    return intent.status is not IntentStatus.GONE
