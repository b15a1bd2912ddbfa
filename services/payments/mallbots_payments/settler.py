"""The calls that a hold owes: commit the intent, call with no lock held, commit the outcome."""

from functools import partial

import structlog

from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import Provided
from mallbots_payments.domain.payment import Call, Intent, Payment
from mallbots_payments.processor import Processor
from mallbots_payments.tables import INVOICES, PAYMENTS

log = structlog.get_logger()


class Settler(Provided):
    def __init__(self, database: Database, processor: Processor) -> None:
        self._database = database
        self._processor = processor

    def save_and_try(self, tx: Transaction, payment: Payment) -> Payment:
        """The next try commits first, so the timer takes over if this one never finishes."""
        booked = PAYMENTS.save(tx, payment.wake(tx.now))
        tx.after_commit(partial(self._settle, booked))
        return booked

    def refresh(self, payment: Payment) -> tuple[Payment, Intent]:
        """Take in how the processor sees it now. Call it with no transaction open."""
        intent = self._processor.make(Call.READ, payment)
        return self._database.run(partial(_record, asked=payment, intent=intent)), intent

    def _settle(self, payment: Payment) -> None:
        owed, seen = payment.owed, None
        made: set[Call] = set()
        while payment.owed is owed and (call := payment.next_call(seen)) and call not in made:
            made.add(call)
            try:
                intent = self._processor.make(call, payment)
            except Unavailable as unknown:
                log.warning("outcome unknown", payment_id=payment.id, call=call, cause=str(unknown))
                return
            seen = intent.seen
            payment = self._database.run(partial(_record, asked=payment, intent=intent))


def _record(tx: Transaction, asked: Payment, intent: Intent) -> Payment:
    invoice = INVOICES.lock_if_any(tx, asked.order_id) if asked.order_id else None
    payment = PAYMENTS.save(tx, PAYMENTS.lock(tx, asked.id).observe(intent, tx.now))
    if invoice:
        INVOICES.save(tx, invoice.follow(payment))
    return payment
