"""What the card processor says has happened to one hold's money.

People change these figures by hand, in the processor's dashboard, so the processor is believed
over our own rows. Its answers can be recorded out of order, so merging them only moves forward.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import TypeVar


class _Progress(StrEnum):
    """Its members are in the order in which they can follow each other."""

    @property
    def place(self) -> int:
        return list(type(self)).index(self)


class RefundStatus(_Progress):
    """A bank can return a refund that had succeeded."""

    PENDING = "pending"
    SUCCEEDED = "succeeded"
    FAILED = "failed"


class DisputeStatus(_Progress):
    """A bank can reverse a loss."""

    OPEN = "open"
    LOST = "lost"
    WON = "won"


@dataclass(frozen=True)
class ProcessorRefund:
    """Its id is the processor's. `refund_id` is ours, if we asked for it."""

    id: str
    amount: int
    status: RefundStatus
    created_at: datetime
    refund_id: str | None = None
    failure: str | None = None
    # It is pending because the mall's available balance cannot cover it.
    needs_funds: bool = False

    @property
    def progress(self) -> tuple[int, ...]:
        return progress_of_refund(self.status, needs_funds=self.needs_funds)


def progress_of_refund(status: RefundStatus, *, needs_funds: bool) -> tuple[int, ...]:
    return status.place, not needs_funds


@dataclass(frozen=True)
class Dispute:
    id: str
    amount: int
    status: DisputeStatus
    # It is open, has taken no money, and a refund would end it.
    is_inquiry: bool = False
    # How often money has been taken or given back for it. One that has ended can begin again.
    moves: int = 0

    @property
    def progress(self) -> tuple[int, ...]:
        return self.moves, self.status.place, not self.is_inquiry


@dataclass(frozen=True)
class Statement:
    captured: int = 0
    refunds: tuple[ProcessorRefund, ...] = ()
    disputes: tuple[Dispute, ...] = ()

    def merge(self, other: "Statement") -> "Statement":
        return Statement(
            max(self.captured, other.captured),
            _furthest(self.refunds + other.refunds),
            _furthest(self.disputes + other.disputes),
        )

    @property
    def kept(self) -> int:
        """What the customer has not got back."""
        gone = self._refunded(RefundStatus.SUCCEEDED) + self.in_dispute(DisputeStatus.LOST)
        return max(0, self.captured - gone)

    @property
    def refundable(self) -> int:
        """What is kept, and is not on its way back."""
        return max(0, self.kept - self._refunded(RefundStatus.PENDING))

    @property
    def secure(self) -> int:
        """What is kept, and is neither on its way back nor in dispute."""
        return max(0, self.refundable - self.in_dispute(DisputeStatus.OPEN))

    @property
    def disputed(self) -> int:
        return self.in_dispute(DisputeStatus.OPEN) + self.in_dispute(DisputeStatus.LOST)

    @property
    def is_charged_back(self) -> bool:
        """Whether a dispute has taken money, so that a refund could pay the cardholder twice."""
        return any(x.status is not DisputeStatus.WON and not x.is_inquiry for x in self.disputes)

    @property
    def needs_funds(self) -> int:
        """The sum of the refunds that wait for the mall's balance."""
        return sum(each.amount for each in self.refunds if each.needs_funds)

    @property
    def dispute_status(self) -> DisputeStatus | None:
        """With several disputes, the status of the one that is furthest from won."""
        return next((status for status in DisputeStatus if self.in_dispute(status)), None)

    def in_dispute(self, status: DisputeStatus) -> int:
        return sum(each.amount for each in self.disputes if each.status is status)

    def _refunded(self, status: RefundStatus) -> int:
        return sum(each.amount for each in self.refunds if each.status is status)


_Entry = TypeVar("_Entry", ProcessorRefund, Dispute)


def _furthest(entries: tuple[_Entry, ...]) -> tuple[_Entry, ...]:
    by_id: dict[str, _Entry] = {}
    for entry in entries:
        if entry.id not in by_id or by_id[entry.id].progress < entry.progress:
            by_id[entry.id] = entry
    return tuple(by_id.values())
