"""Comparing the account `Assets:Processor` with the processor's own balance transactions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo
from typing import Any

import sqlalchemy as sa

from mallbots_chassis.storage.transaction import Transaction
from mallbots_ledger.domain.balance_transaction import OF_PAYOUTS, OF_SALES, Movement
from mallbots_ledger.domain.calendar import end_of
from mallbots_ledger.domain.differences import Cause, Gap
from mallbots_ledger.tables import IS_AT_THE_PROCESSOR, PAYOUTS, SALES, postings, sum_of
from mallbots_ledger.tables import balance_transactions as transactions

# Of orders, and of each other kind. Until the processor is first read, every order differs.
MOST_LISTED = 500
# No entry is on a day before its transaction's, unless the mall's time zone has changed.
_ZONES_DIFFER_BY = timedelta(days=2)


@dataclass(frozen=True)
class Difference:
    cause: Cause
    books: int
    processor: int
    order_id: str | None = None
    payment_id: str | None = None
    payout_id: str | None = None
    transaction_id: str | None = None

    @property
    def difference(self) -> int:
        return self.books - self.processor


class Comparison:
    """Of all that is known or, with a `day`, of all up to that day's end."""

    def __init__(
        self, tx: Transaction, day: date | None, zone: tzinfo, read_at: datetime | None
    ) -> None:
        self._tx, self._day, self._read_at = tx, day, read_at
        self._was_posted = postings.c.day <= day if day else sa.true()
        self._had_moved = transactions.c.created_at < end_of(day, zone) if day else sa.true()

    def in_the_books(self) -> int:
        total = sa.select(sum_of(postings.c.amount)).where(IS_AT_THE_PROCESSOR, self._was_posted)
        return int(self._tx.execute(total).scalar_one())

    def in_the_transactions(self) -> int:
        total = sa.select(sum_of(transactions.c.amount - transactions.c.fee))
        return int(self._tx.execute(total.where(self._had_moved)).scalar_one())

    def differences(self) -> list[Difference]:
        """They add up to `in_the_books() - in_the_transactions()`."""
        found = [*self._of_orders(), *self._of_payments(), *self._of_payouts()]
        return [*found, *self._of_entries(self._day)] if self._day else found

    def _of_orders(self) -> Iterator[Difference]:
        listed, rest = self._largest(self._side_by_side("order_id", OF_SALES))
        sales = SALES.read_all(self._tx, [row.id for row in listed])
        for row in listed:
            cause = self._gap(row).cause_for_sale(sales.get(row.id))
            yield Difference(cause, row.books, row.processor, order_id=row.id)
        yield from rest

    def _of_payouts(self) -> Iterator[Difference]:
        listed, rest = self._largest(self._side_by_side("payout_id", OF_PAYOUTS))
        payouts = PAYOUTS.read_all(self._tx, [row.id for row in listed])
        for row in listed:
            cause = self._gap(row).cause_for_payout(payouts.get(row.id))
            yield Difference(cause, row.books, row.processor, payout_id=row.id)
        yield from rest

    def _of_payments(self) -> Iterator[Difference]:
        """Card holds that were captured by hand, and that no order has taken."""
        listed, rest = self._largest(
            sa.select(
                transactions.c.payment_id.label("id"),
                sa.literal(0).label("books"),
                sum_of(transactions.c.amount).label("processor"),
            )
            .where(transactions.c.kind.in_(OF_SALES), transactions.c.order_id.is_(None))
            .where(self._had_moved)
            .group_by(transactions.c.payment_id)
        )
        for row in listed:
            yield Difference(Cause.NO_ORDER, row.books, row.processor, payment_id=row.id)
        yield from rest

    def _of_entries(self, day: date) -> Iterator[Difference]:
        """Fees and the like, which were read only after their own day had closed."""
        listed, rest = self._largest(
            sa.select(
                transactions.c.id,
                sa.case((self._was_posted, postings.c.amount), else_=0).label("books"),
                sa.case((self._had_moved, postings.c.amount), else_=0).label("processor"),
            )
            .join_from(postings, transactions, transactions.c.id == postings.c.transaction_id)
            .where(IS_AT_THE_PROCESSOR, postings.c.day >= day - _ZONES_DIFFER_BY)
        )
        for row in listed:
            yield Difference(Cause.ANOTHER_DAY, row.books, row.processor, transaction_id=row.id)
        yield from rest

    def _side_by_side(self, key: str, kinds: Iterable[Movement]) -> sa.Select[*tuple[Any, ...]]:
        """For each order or each payout, what its postings and its transactions add up to."""
        posted = sa.select(
            postings.c[key].label("id"),
            sa.case((self._was_posted, postings.c.amount), else_=0).label("books"),
            sa.literal(0).label("processor"),
            postings.c.amount.label("gap"),
            postings.c.made_at,
        ).where(IS_AT_THE_PROCESSOR, postings.c.transaction_id.is_(None))
        moved = sa.select(
            transactions.c[key],
            sa.literal(0),
            sa.case((self._had_moved, transactions.c.amount), else_=0),
            -transactions.c.amount,
            sa.null(),
        ).where(transactions.c.kind.in_(kinds))
        both = sa.union_all(posted, moved).subquery()
        sums = (sum_of(both.c[name]).label(name) for name in ("books", "processor", "gap"))
        query = sa.select(both.c.id, *sums, sa.func.max(both.c.made_at).label("last_posted_at"))
        return query.where(both.c.id.is_not(None)).group_by(both.c.id)

    def _largest(
        self, compared: sa.Select[*tuple[Any, ...]]
    ) -> tuple[list[sa.Row[Any]], list[Difference]]:
        """The rows that differ most, and one difference for all the others, if there are any."""
        sides = compared.subquery()
        rows = self._tx.execute(
            sa.select(
                sides,
                sa.func.sum(sides.c.books).over().label("all_books"),
                sa.func.sum(sides.c.processor).over().label("all_processor"),
            )
            .where(sides.c.books != sides.c.processor)
            .order_by(sa.func.abs(sides.c.books - sides.c.processor).desc(), sides.c.id)
            .limit(MOST_LISTED + 1)
        ).all()
        listed = list(rows[:MOST_LISTED])
        if len(rows) == len(listed):
            return listed, []
        books = int(rows[0].all_books) - sum(row.books for row in listed)
        processor = int(rows[0].all_processor) - sum(row.processor for row in listed)
        return listed, [Difference(Cause.UNLISTED, books, processor)]

    def _gap(self, row: sa.Row[Any]) -> Gap:
        return Gap(row.gap, row.last_posted_at, self._read_at)
