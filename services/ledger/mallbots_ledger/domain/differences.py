"""Where the books and the processor's balance differ, and the likely cause of each difference."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from mallbots_ledger.domain.payout import Payout, Status
from mallbots_ledger.domain.sale import Sale

# A reading lists the transactions first and takes the balance after, so it can miss the newest.
_A_READING_TAKES = timedelta(minutes=1)


class Cause(StrEnum):
    NOT_READ_YET = "not_read_yet"
    NOT_HEARD_OF = "not_heard_of"
    ANOTHER_DAY = "another_day"
    NOT_HANDED_OVER = "not_handed_over"
    NO_ORDER = "no_order"
    PENDING_REFUND = "pending_refund"
    DISPUTE = "dispute"
    PENDING_PAYOUT = "pending_payout"
    UNEXPLAINED = "unexplained"
    # The sum of the smallest differences, when there are too many to list.
    UNLISTED = "unlisted"


@dataclass(frozen=True)
class Gap:
    """What the books have for one order or payout, less what the processor has, as of now."""

    amount: int
    last_posted_at: datetime | None
    # When the processor's balance was last read.
    read_at: datetime | None

    def cause_for_sale(self, sale: Sale | None) -> Cause:
        if self.amount == 0:
            return Cause.ANOTHER_DAY
        if sale is None or (booked := sale.booked) is None:
            return Cause.NOT_HANDED_OVER
        unbooked = (each for each in sale.refunds if each.parts is None and each.status != "failed")
        refunding = sum(refund.amount for refund in unbooked)
        # As when a dispute is won and its money is not back yet.
        disputed = sale.withdrawn - booked.disputed.lost - booked.withdrawn_while_open
        if self.amount == refunding + disputed:
            return Cause.PENDING_REFUND if refunding else Cause.DISPUTE
        return self._unread_or_unexplained()

    def cause_for_payout(self, payout: Payout | None) -> Cause:
        if self.amount == 0:
            return Cause.ANOTHER_DAY
        if payout and payout.status is Status.PENDING and self.amount == payout.amount:
            return Cause.PENDING_PAYOUT
        return self._unread_or_unexplained()

    def _unread_or_unexplained(self) -> Cause:
        if self.read_at is None:
            return Cause.NOT_READ_YET
        is_newer = self.last_posted_at and self.last_posted_at > self.read_at - _A_READING_TAKES
        return Cause.NOT_READ_YET if is_newer else Cause.UNEXPLAINED
