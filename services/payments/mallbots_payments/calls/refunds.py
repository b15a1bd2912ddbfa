"""The call that a refund owes: look for it at the processor, and ask only if it is not there."""

from dataclasses import replace
from datetime import timedelta

import sqlalchemy as sa

from mallbots_chassis.calls.owed import Backoff, OwedCalls
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.domain.refund import KeySpent, Refund
from mallbots_payments.processor.client import Processor, RefundAnswer
from mallbots_payments.processor.priority_lanes import Lane
from mallbots_payments.publishing import REFUND_PUBLISHER
from mallbots_payments.reconciling import lock_billing, reconcile
from mallbots_payments.tables import CORRECTIONS, INVOICES, REFUNDS


class _Refunding(OwedCalls[Refund, Refund, RefundAnswer]):
    kinds = ("refund", "pending_refund")
    # A bank can take days over one, and a webhook or the sweep will say when it is done.
    backoff = Backoff(timedelta(seconds=4), longest=timedelta(hours=6))
    lease = timedelta(seconds=20)
    tries_may_overlap = True

    def __init__(self, database: Database, processor: Processor) -> None:
        super().__init__(database)
        self._processor = processor
        columns = self.rows.table.c
        self.kind = sa.case((columns.processor_id.is_(None), "refund"), else_="pending_refund")
        self.order_id = columns.order_id

    def call(self, request: Refund) -> RefundAnswer:
        is_awaited = request.made_by is not None and request.tries == 1
        return self._processor.refund(request, Lane.COUNTER if is_awaited else Lane.BACKGROUND)

    def repeats_failure(self, answer: RefundAnswer) -> bool:
        return isinstance(answer.result, KeySpent)

    def record(self, tx: Transaction, id_: str, answer: RefundAnswer) -> None:
        invoice = INVOICES.lock(tx, self.rows.read(tx, id_).order_id)
        billing = lock_billing(tx, invoice.payment_id or "")
        if answer.result:
            self.save(tx, self.rows.lock(tx, id_).observe(answer.result))
        reconcile(tx, replace(billing, hold=billing.hold.with_statement(answer.statement)))


class RefundCalls(_Refunding):
    rows = REFUNDS

    def save(self, tx: Transaction, state: Refund) -> Refund:
        return REFUND_PUBLISHER.save(tx, state)


class CorrectionCalls(_Refunding):
    rows = CORRECTIONS
