"""What the card processor has refunded, and what it has lost in disputes."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import stripe

if TYPE_CHECKING:
    from stripe._v1_services import V1Services


class GivenBack:
    """Of every intent, or of one. It reads the lists, newest first, only as far as it must."""

    def __init__(self, api: "V1Services", intent_id: str | None = None) -> None:
        self._unread = _newest_first(api, intent_id)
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


def _newest_first(
    api: "V1Services", intent_id: str | None
) -> Iterator[stripe.Refund | stripe.Dispute]:
    asking: Any = {"limit": 100} | ({"payment_intent": intent_id} if intent_id else {})
    lists: list[Iterator[stripe.Refund | stripe.Dispute]] = [
        api.refunds.list(asking).auto_paging_iter(),
        api.disputes.list(asking).auto_paging_iter(),
    ]
    yield from heapq.merge(*lists, key=attrgetter("created"), reverse=True)


def _lost_in(dispute: stripe.Dispute) -> int:
    """What the bank has withdrawn for one that is decided, whatever its status calls that."""
    if not (dispute.status in ("lost", "prevented") or dispute.status.startswith("appeal_")):
        return 0
    withdrawn = -sum(each.amount for each in dispute.balance_transactions)
    is_converted = any(each.currency != dispute.currency for each in dispute.balance_transactions)
    return dispute.amount if is_converted and withdrawn else withdrawn
