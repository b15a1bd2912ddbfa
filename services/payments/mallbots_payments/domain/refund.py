"""Money given back on a paid invoice.

The processor captures a hold once however often it is asked, but it makes a partial refund as
often as it is asked. So every try sends the same idempotency key, until that key is known to be
spent.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from mallbots_chassis.calls.owing import Owing
from mallbots_chassis.refusal import Refusal
from mallbots_mall.lines import PricedGoods
from mallbots_payments.domain.lines import added_up
from mallbots_payments.domain.shares import Share
from mallbots_payments.domain.statement import ProcessorRefund, RefundStatus, Statement

# The `made_by` of a refund that someone made in the processor's dashboard.
AT_THE_PROCESSOR = "processor"


class RefundFailed(Refusal):
    """The card processor would not make the refund."""

    code = "refund_failed"
    status = 402


@dataclass(frozen=True)
class RefundResult:
    """The processor's side of a refund, as it answered."""

    status: RefundStatus
    failure: str | None = None


@dataclass(frozen=True)
class KeySpent:
    """The call under this key has ended in an error, which is all that the key will ever give."""

    key: str


@dataclass(frozen=True)
class Refund(Owing):
    order_id: str
    customer_id: str
    intent_id: str
    amount: int
    currency: str
    reason: str
    created_at: datetime
    status: RefundStatus = RefundStatus.PENDING
    failure: str | None = None
    spent_keys: int = 0
    version: int = 1
    made_by: str | None = None
    # Known once the processor has accepted it.
    processor_id: str | None = None
    # For a return: what came back, and whether it goes on sale again.
    lines: tuple[PricedGoods, ...] = ()
    restock: bool = False
    # `mall` or a store's id. With none, the order's stores share it.
    borne_by: str | None = None
    # None if its invoice has no lines.
    shares: tuple[Share, ...] | None = None
    # Among its invoice's refunds, the turn in which it succeeded, and that in which a bank then
    # sent it back. The ledger books them in this order, whichever event comes first.
    succeeded_as: int | None = None
    failed_as: int | None = None
    # The processor has accepted it as pending. That can last for days, and the customer has left.
    is_accepted: bool = False
    needs_funds: bool = False
    # Only for one that was accepted first. Any other succeeded when it was made.
    succeeded_at: datetime | None = None

    @property
    def has_taken_its_goods_back(self) -> bool:
        """The customer keeps the goods of a refund that the processor refuses."""
        has_succeeded = self.succeeded_as is not None or self.failed_as is not None
        return self.status is not RefundStatus.FAILED or has_succeeded or self.is_accepted

    @property
    def is_at_the_processor(self) -> bool:
        return self.processor_id is not None or self.status is RefundStatus.SUCCEEDED

    @property
    def key(self) -> str:
        return f"{self.id}:refund:{self.spent_keys}"

    @property
    def given_back(self) -> int:
        return self.amount if self.status is RefundStatus.SUCCEEDED else 0

    def matches(self, seen: ProcessorRefund) -> bool:
        """Whether `seen` is this refund. Our id is in its metadata, unless someone edited that.

        One try can be refused while an earlier one is still on its way. If that one then succeeds,
        it counts as another refund, since this one has failed for good.
        """
        has_outlived_it = (
            self.status is RefundStatus.FAILED and seen.status is not RefundStatus.FAILED
        )
        return seen.id == self.processor_id or (seen.refund_id == self.id and not has_outlived_it)

    def may_replace(self, failed: "Refund") -> bool:
        """Whether it may stand for `failed`: it came later, and returns no other goods."""
        if failed.failed_as is None and failed.is_accepted:
            return self.id > failed.id and not self.lines
        if failed.failed_as is None:
            same_goods = {x.line_id for x in self.lines} <= {x.line_id for x in failed.lines}
            return self.id > failed.id and same_goods
        is_later = (
            self.status is RefundStatus.PENDING or (self.succeeded_as or 0) > failed.failed_as
        )
        return is_later and not self.lines

    def follow(self, statement: Statement) -> "Refund":
        for seen in filter(self.matches, statement.refunds):
            known = replace(self, processor_id=seen.id, needs_funds=seen.needs_funds)
            return known.observe(RefundResult(seen.status, seen.failure))
        return self

    def observe(self, answer: RefundResult | KeySpent) -> "Refund":
        """An answer may be stale, so it only moves forward. A bank can return a succeeded one."""
        match self.status, answer:
            case RefundStatus.PENDING, KeySpent(key) if key == self.key:
                return replace(self, spent_keys=self.spent_keys + 1)
            case RefundStatus.PENDING, RefundResult(RefundStatus.PENDING) if not self.is_accepted:
                return replace(self, is_accepted=True, version=self.version + 1)
            case RefundStatus.PENDING, RefundResult(RefundStatus.SUCCEEDED):
                return self._become(RefundStatus.SUCCEEDED)
            case RefundStatus.PENDING | RefundStatus.SUCCEEDED, RefundResult(
                RefundStatus.FAILED, failure
            ):
                return replace(self._become(RefundStatus.FAILED), failure=failure)
            case _:
                return self

    def numbered(self, before: RefundStatus, all_of_its_invoice: Iterable["Refund"]) -> "Refund":
        """With the next turn of its invoice, if it has just succeeded or been sent back."""
        turns = (max(each.succeeded_as or 0, each.failed_as or 0) for each in all_of_its_invoice)
        turn = max(turns, default=0) + 1
        if self.status is RefundStatus.SUCCEEDED:
            return replace(self, succeeded_as=turn)
        return replace(self, failed_as=turn) if before is RefundStatus.SUCCEEDED else self

    def _become(self, status: RefundStatus) -> "Refund":
        return replace(self.end_call(), status=status, version=self.version + 1)


def total_not_failed(refunds: Iterable[Refund]) -> int:
    return sum(refund.amount for refund in refunds if refund.status is not RefundStatus.FAILED)


def returned(refunds: Iterable[Refund]) -> tuple[PricedGoods, ...]:
    return added_up(
        goods for each in refunds if each.has_taken_its_goods_back for goods in each.lines
    )


def restocked(refunds: Iterable[Refund]) -> tuple[PricedGoods, ...]:
    answered = (x for x in refunds if x.is_accepted or x.status is not RefundStatus.PENDING)
    return returned(each for each in answered if each.restock)
