"""The call that a refund owes: look for it at the processor, and ask only if it is not there."""

from functools import partial

import structlog

from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import Provided
from mallbots_payments.domain.refund import KeySpent, Refund, Verdict
from mallbots_payments.processor import Processor
from mallbots_payments.tables import INVOICES, REFUNDS

log = structlog.get_logger()


class Refunder(Provided):
    def __init__(self, database: Database, processor: Processor) -> None:
        self._database = database
        self._processor = processor

    def save_and_try(self, tx: Transaction, refund: Refund) -> Refund:
        """The next try commits first, so the timer takes over if this one never finishes."""
        booked = REFUNDS.save(tx, refund.wake(tx.now))
        tx.after_commit(partial(self._settle, booked))
        return booked

    def refresh(self, refund: Refund) -> None:
        """Take in how the processor sees it now. Call it with no transaction open."""
        if verdict := self._processor.find_refund(refund):
            self._database.run(partial(_record, asked=refund, answer=verdict))

    def _settle(self, refund: Refund) -> None:
        try:
            # A call that ended in an error may have worked, and a key is forgotten after a day.
            made = self._processor.find_refund(refund) if refund.tries > 1 else None
            answer = made or self._processor.make_refund(refund)
        except Unavailable as unknown:
            log.warning("outcome unknown", refund_id=refund.id, cause=str(unknown))
            return
        self._database.run(partial(_record, asked=refund, answer=answer))


def _record(tx: Transaction, asked: Refund, answer: Verdict | KeySpent) -> None:
    invoice = INVOICES.lock(tx, asked.order_id)
    before = REFUNDS.lock(tx, asked.id)
    after = REFUNDS.save(tx, before.observe(answer))
    INVOICES.save(tx, invoice.count_refunded(after.given_back - before.given_back))
