"""The route that sets the books beside the processor's balance."""

from collections import Counter
from datetime import date, datetime
from typing import Annotated

import sqlalchemy as sa
from fastapi import Query
from pydantic import Field

from mallbots_chassis.http.auth import Admin
from mallbots_chassis.http.models import View
from mallbots_chassis.http.router import Router
from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.api.days import must_be_a_likely_day
from mallbots_ledger.comparing import Comparison, Difference
from mallbots_ledger.domain.accounts import StoreAccount
from mallbots_ledger.domain.differences import Cause
from mallbots_ledger.domain.payout import Status
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import BALANCES, IS_IN_DISPUTE, PAYOUTS, SALES, STORES, postings, sum_of

router = Router("ledger")

_THE_BALANCE = "balance"
# Its figures come from several queries, and must add up while the mall goes on trading.
_ONE_SNAPSHOT = sa.text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")


class DifferenceView(View):
    """It has at most one of the four ids."""

    cause: Cause = Field(description="The likely one. docs/month-end.md explains each.")
    books: int
    processor: int
    difference: int
    order_id: str | None
    payment_id: str | None
    payout_id: str | None
    transaction_id: str | None


class ProcessorBalance(View):
    available: int
    pending: int
    read_at: datetime


class Claims(View):
    """Whose the money at the processor is, by the books."""

    owed_by_transfer: int = Field(description="To stores that are paid from this balance.")
    own: int = Field(description="The rest. If it is negative, the mall must top up that much.")
    owed_by_bank: int = Field(description="To the other stores. The mall pays them out of `own`.")


class Reconciliation(View):
    day: date | None
    books: int = Field(description="The account `Assets:Processor`.")
    processor: int = Field(
        description="Its balance as last read, available and pending. With a `day`, or before "
        "the first reading, the sum of its transactions."
    )
    difference: int = Field(description="`books - processor`")
    differences: list[DifferenceView] = Field(description="They add up to `difference`.")
    balance: ProcessorBalance | None = Field(description="The latest reading, whatever the `day`.")
    claims: Claims | None = Field(description="Null with a `day`.")
    currency: str


@router.get("/ledger/reconciliation")
def get_reconciliation(
    _: Admin,
    tx: Transaction,
    settings: LedgerSettings,
    day: Annotated[date | None, Query(description="As that day ended. With none, now.")] = None,
) -> Reconciliation:
    must_be_a_likely_day("day", day)
    tx.commit()
    tx.execute(_ONE_SNAPSHOT)
    balance = BALANCES.read_if_any(tx, _THE_BALANCE)
    comparison = Comparison(tx, day, settings.time_zone, balance.read_at if balance else None)
    books, heard_of = comparison.in_the_books(), comparison.in_the_transactions()
    processor = balance.available + balance.pending if balance and not day else heard_of
    differences = comparison.differences()
    if processor != heard_of:
        differences.append(Difference(Cause.NOT_HEARD_OF, 0, processor - heard_of))
    return Reconciliation(
        day=day,
        books=books,
        processor=processor,
        difference=books - processor,
        differences=[DifferenceView.model_validate(each) for each in differences],
        balance=ProcessorBalance.model_validate(balance) if balance else None,
        claims=None if day else _claims_on(tx, books),
        currency=settings.currency,
    )


def _claims_on(tx: Transaction, books: int) -> Claims:
    """One store's debt pays no other store. The keys say whether it is paid by transfer."""
    owed, withdrawn = {True: 0, False: 0}, _held_and_withdrawn(tx)
    for store in map(STORES.parse, tx.execute(STORES.select)):
        earned = store.balance + store.withheld - withdrawn[store.id]
        owed[store.payout_account is not None] += max(0, earned)
    for payout in map(PAYOUTS.parse, tx.execute(PAYOUTS.select.filter_by(status=Status.PENDING))):
        owed[payout.account is not None] += payout.amount
    return Claims(owed_by_transfer=owed[True], own=books - owed[True], owed_by_bank=owed[False])


def _held_and_withdrawn(tx: Transaction) -> Counter[str | None]:
    """By store. It gets that only if the dispute is won, and then the processor returns it."""
    disputed = sa.select(postings.c.order_id).where(IS_IN_DISPUTE).group_by(postings.c.order_id)
    order_ids = tx.execute(disputed.having(sum_of(postings.c.amount) != 0)).scalars().all()
    held: Counter[str | None] = Counter()
    for sale in SALES.read_all(tx, order_ids).values():
        for account, amount in sale.position.items():
            if account.name == StoreAccount.WITHHELD:
                held[account.store_id] += amount
    return held
