"""The call that a transfer owes, and the reply that its saga gets when the call has ended."""

from datetime import timedelta

from mallbots_chassis.calls.owed import Backoff, OwedCalls
from mallbots_chassis.messaging.replying import Later, reply
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.domain.refund import KeySpent
from mallbots_payments.domain.transfer import Status, Transfer, TransferAnswer, TransferRefused
from mallbots_payments.messages import Transferred
from mallbots_payments.processor.client import Processor
from mallbots_payments.publishing import TRANSFER_PUBLISHER
from mallbots_payments.tables import TRANSFERS, transfers


class TransferCalls(OwedCalls[Transfer, Transfer, TransferAnswer]):
    rows = TRANSFERS
    kinds = ("transfer",)
    about = transfers.c.store_id, transfers.c.account
    backoff = Backoff(timedelta(seconds=4))
    lease = timedelta(seconds=20)
    tries_may_overlap = True

    def __init__(self, database: Database, processor: Processor) -> None:
        super().__init__(database)
        self._processor = processor

    def call(self, request: Transfer) -> TransferAnswer:
        return self._processor.transfer(request)

    def repeats_failure(self, answer: TransferAnswer) -> bool:
        return isinstance(answer, KeySpent)

    def record(self, tx: Transaction, id_: str, answer: TransferAnswer) -> None:
        transfer = TRANSFER_PUBLISHER.save(tx, TRANSFERS.lock(tx, id_).observe(answer))
        if transfer.reply_to:
            reply(tx, transfer.reply_to, outcome_of(transfer))


def outcome_of(transfer: Transfer) -> Transferred | TransferRefused | Later:
    if transfer.processor_id:
        return Transferred(transfer_id=transfer.processor_id)
    return TransferRefused(transfer.failure or "") if transfer.status is Status.FAILED else Later()
