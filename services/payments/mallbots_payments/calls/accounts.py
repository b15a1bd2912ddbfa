"""Reading a store's account at the processor until it can be paid."""

from datetime import timedelta

import sqlalchemy as sa

from mallbots_chassis.calls.owed import Backoff, OwedCalls
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.transaction import Transaction
from mallbots_payments.domain.connected_account import ConnectedAccount, Standing
from mallbots_payments.processor.client import Processor
from mallbots_payments.processor.priority_lanes import Lane
from mallbots_payments.publishing import ACCOUNT_PUBLISHER
from mallbots_payments.tables import ACCOUNTS, connected_accounts


class AccountCalls(OwedCalls[ConnectedAccount, ConnectedAccount, Standing]):
    rows = ACCOUNTS
    kinds = ("account",)
    # Between reads, it is the owner or the processor's review that is waited for.
    kind = sa.case((connected_accounts.c.tries > 0, "account"))
    about = connected_accounts.c.store_id, connected_accounts.c.account
    backoff = Backoff(timedelta(seconds=10))
    tries_may_overlap = True
    callers = batch = 1

    def __init__(self, database: Database, processor: Processor) -> None:
        super().__init__(database)
        self._processor = processor

    def call(self, request: ConnectedAccount) -> Standing:
        return self._processor.connect.standing_of(request.account, Lane.BACKGROUND)

    def record(self, tx: Transaction, id_: str, answer: Standing) -> None:
        ACCOUNT_PUBLISHER.save(tx, ACCOUNTS.lock(tx, id_).observe(answer, tx.now))
