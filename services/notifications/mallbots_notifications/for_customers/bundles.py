"""The receipts that go in one email: those that the stores issued for one sale, or one refund."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from mallbots_notifications.for_customers.receipts import Receipt

# A ledger that is added late books all that has been sold so far.
_NEWS_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Occasion:
    """A sale, a refund or a refund's failure, for which each of its stores issues a receipt."""

    # It tells one of an order's occasions from the others.
    key: str
    receipt_count: int

    def is_worth_a_notice(self, first: Receipt, now: datetime) -> bool:
        """Judged by the first of its receipts to arrive."""
        may_say_more = first.says_more or self.receipt_count > 1
        return may_say_more and now - first.issued_at < _NEWS_FOR


@dataclass(frozen=True)
class Bundle:
    occasion_key: str
    # How many of the occasion's receipts have not arrived yet.
    awaited: int
    receipt_ids: tuple[str, ...] = ()
    # Whether any of the occasion's receipts so far says more than the order's other emails.
    says_more: bool = False
    # Its email may have gone. A repeat has the same Message-ID, so it must have the same receipts.
    is_sealed: bool = False

    def add(self, receipt: Receipt) -> "Bundle":
        return replace(
            self,
            awaited=max(0, self.awaited - 1),
            receipt_ids=(*self.receipt_ids, receipt.id),
            says_more=self.says_more or receipt.says_more,
        )

    def for_latecomers(self) -> "Bundle":
        """An empty one, for the receipts that have missed this one's email."""
        return replace(self, receipt_ids=(), is_sealed=False)
