"""What the card processor has refunded, and what it has lost in disputes."""

import math
from collections import Counter
from collections.abc import Iterator

import stripe


class GivenBack:
    """It reads the refunds and disputes only as far back as it must."""

    def __init__(self, newest_first: Iterator[stripe.Refund | stripe.Dispute]) -> None:
        self._unread = newest_first
        self._reached = math.inf
        self._refunded: Counter[object] = Counter()
        self._lost: Counter[object] = Counter()

    def of(self, intent: stripe.PaymentIntent) -> tuple[int, int]:
        """What was refunded of it, and what was lost."""
        if intent.amount_received:
            self._read_back_to(intent.created)  # Nothing is given back before it is paid.
        return self._refunded[intent.id], self._lost[intent.id]

    def read_all(self) -> None:
        self._read_back_to(-math.inf)

    def _read_back_to(self, moment: float) -> None:
        while self._reached >= moment and (each := next(self._unread, None)):
            self._reached = each.created
            if isinstance(each, stripe.Dispute):
                self._lost[each.payment_intent] += _lost_in(each)
            elif each.status == "succeeded":
                self._refunded[each.payment_intent] += each.amount


def _lost_in(dispute: stripe.Dispute) -> int:
    """What the bank has withdrawn for one that is decided, whatever its status calls that."""
    if not (dispute.status in ("lost", "prevented") or dispute.status.startswith("appeal_")):
        return 0
    withdrawn = -sum(each.amount for each in dispute.balance_transactions)
    is_converted = any(each.currency != dispute.currency for each in dispute.balance_transactions)
    return dispute.amount if is_converted and withdrawn else withdrawn
