"""The route that sets the books beside the processor's balance."""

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
from mallbots_ledger.domain.differences import Cause
from mallbots_ledger.domain.payout import Status
from mallbots_ledger.settings import LedgerSettings
from mallbots_ledger.tables import BALANCES, IS_IN_DISPUTE, payouts, postings, stores, sum_of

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
    by_transfer = _owed(tx, by_transfer=True)
    by_bank = _owed(tx, by_transfer=False)
    # A store has what is held back only if the dispute is won, and then the processor returns it.
    disputed = sa.select(sum_of(postings.c.amount)).where(IS_IN_DISPUTE)
    held = sa.select(sum_of(stores.c.withheld)).where(stores.c.payout_account.is_not(None))
    by_transfer -= min(tx.execute(each).scalar_one() for each in (disputed, held))
    return Claims(owed_by_transfer=by_transfer, own=books - by_transfer, owed_by_bank=by_bank)


def _owed(tx: Transaction, *, by_transfer: bool) -> int:
    """With what is held back and what is being paid. One store's debt pays no other store."""
    earned = stores.c.gross - stores.c.commission - stores.c.paid_out
    in_accounts = sa.select(sum_of(earned, earned > 0))
    in_accounts = in_accounts.where(stores.c.payout_account.is_not(None) == by_transfer)
    under_way = sa.select(sum_of(payouts.c.amount)).filter_by(status=Status.PENDING)
    under_way = under_way.where(payouts.c.account.is_not(None) == by_transfer)
    return sum(tx.execute(each).scalar_one() for each in (in_accounts, under_way))
