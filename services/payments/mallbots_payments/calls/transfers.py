"""The call that a transfer owes, and the reply that its saga gets when the call has ended."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

import sqlalchemy as sa
import structlog

from mallbots_chassis.calls.owed import Backoff, OwedCalls
from mallbots_chassis.messaging.replying import Later, reply
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.money import format_money
from mallbots_payments.domain.connected_account import AccountStatus
from mallbots_payments.domain.refund import KeySpent
from mallbots_payments.domain.transfer import (
    Status,
    Transfer,
    TransferAnswer,
    TransferFailed,
    TransferMade,
    TransferRefused,
    TransferWaits,
    WaitsFor,
)
from mallbots_payments.messages import Transferred
from mallbots_payments.processor.client import Processor
from mallbots_payments.processor.priority_lanes import Lane
from mallbots_payments.publishing import TRANSFER_PUBLISHER
from mallbots_payments.tables import TRANSFERS, transfers

log = structlog.get_logger()

_NOT_SET_UP = "The store's account cannot take transfers until its owner has finished its setup."


class TransferCalls(OwedCalls[Transfer, Transfer, TransferAnswer]):
    rows = TRANSFERS
    kinds = ("transfer", "waiting_transfer")
    kind = sa.case((transfers.c.waits_for.is_(None), "transfer"), else_="waiting_transfer")
    about = transfers.c.store_id, transfers.c.account
    backoff = Backoff(timedelta(seconds=4))
    lease = timedelta(seconds=20)
    tries_may_overlap = True

    def __init__(self, database: Database, processor: Processor) -> None:
        super().__init__(database)
        self._processor = processor

    def review(self, tx: Transaction, state: Transfer) -> Transfer:
        is_early = state.cancel_at is not None and tx.now < state.cancel_at
        return replace(state, due_at=state.cancel_at) if is_early else state

    def call(self, request: Transfer) -> TransferAnswer:
        # Even on a first try: after a restore, it may not be the first.
        if made := self._processor.connect.transfer_for(request.id):
            return made
        if request.cancel_at:
            return TransferFailed("An admin cancelled it.")
        if obstacle := self._obstacle_to(request):
            return obstacle
        # Those reads may have taken long. Only a try that still has its lease may move money.
        if self.database.run(partial(TRANSFERS.read, id_=request.id)).due_at != request.due_at:
            raise Unavailable("The transfer has changed since this try began.")
        return self._processor.connect.transfer(request)

    def repeats_failure(self, answer: TransferAnswer) -> bool:
        return isinstance(answer, KeySpent | TransferWaits)

    def record(self, tx: Transaction, id_: str, answer: TransferAnswer) -> None:
        if isinstance(answer, TransferMade) and TRANSFERS.lock(tx, id_).status is Status.FAILED:
            log.error("a failed payout was transferred after all", payout_id=id_)
        transfer = TRANSFER_PUBLISHER.save(tx, TRANSFERS.lock(tx, id_).observe(answer))
        if transfer.reply_to:
            reply(tx, transfer.reply_to, outcome_of(transfer))

    def _obstacle_to(self, transfer: Transfer) -> TransferWaits | TransferFailed | None:
        """What the processor would refuse it for, as far as reads can tell."""
        if transfer.waits_for is WaitsFor.ACCOUNT:
            standing = self._processor.connect.standing_of(transfer.account, Lane.BACKGROUND)
            if standing.status in (AccountStatus.UNFINISHED, AccountStatus.UNDER_REVIEW):
                return TransferWaits(WaitsFor.ACCOUNT, _NOT_SET_UP)
            if standing.status is AccountStatus.REJECTED:
                return TransferFailed("The card processor has rejected the store's account.")
        funds = self._processor.balances.funds(transfer.currency)
        if funds.available >= transfer.amount:
            return None
        money = partial(format_money, currency=transfer.currency)
        cause = (
            f"It needs {money(transfer.amount)}. The mall has {money(funds.available)} available "
            f"at the processor, and {money(funds.pending)} that has yet to settle."
        )
        if self._processor.balances.own_account().is_swept:
            cause += " Stripe pays what settles to the mall's bank: set its payouts to manual."
        elif (short := transfer.amount - funds.available - funds.pending) > 0:
            cause += f" Add at least {money(short)} there, or wait for more sales."
        return TransferWaits(WaitsFor.FUNDS, cause)


def outcome_of(transfer: Transfer) -> Transferred | TransferRefused | Later:
    if transfer.processor_id:
        return Transferred(transfer_id=transfer.processor_id)
    return TransferRefused(transfer.failure or "") if transfer.status is Status.FAILED else Later()
