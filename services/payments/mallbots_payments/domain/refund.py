"""Money given back on a paid invoice.

The processor captures a hold once however often it is asked, but it makes a partial refund as
often as it is asked. So every try sends the same idempotency key, until that key is known to be
spent.
"""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from mallbots_chassis.refusal import Refusal
from mallbots_payments.domain.payment import next_try


class RefundFailed(Refusal):
    """The card processor would not make the refund."""

    code = "refund_failed"
    status = 402


class Status(StrEnum):
    PENDING = "pending"
    SUCCEEDED = "succeeded"
    FAILED = "failed"


@dataclass(frozen=True)
class Verdict:
    """The processor's side of a refund, as it answered."""

    status: Status
    failure: str | None = None


@dataclass(frozen=True)
class KeySpent:
    """The call under this key has ended in an error, which is all that the key will ever give."""

    key: str


@dataclass(frozen=True)
class Refund:
    id: str
    order_id: str
    customer_id: str
    intent_id: str
    amount: int
    currency: str
    reason: str
    created_at: datetime
    status: Status = Status.PENDING
    failure: str | None = None
    spent_keys: int = 0
    tries: int = 0
    due_at: datetime | None = None
    version: int = 1

    @property
    def key(self) -> str:
        return f"{self.id}:refund:{self.spent_keys}"

    @property
    def given_back(self) -> int:
        return self.amount if self.status is Status.SUCCEEDED else 0

    def wake(self, now: datetime) -> "Refund":
        """Book the next try before making this one."""
        return replace(self, tries=self.tries + 1, due_at=next_try(self.tries, now))

    def observe(self, answer: Verdict | KeySpent) -> "Refund":
        """An answer may be stale, so it only moves forward. A bank can return a succeeded one."""
        match self.status, answer:
            case Status.PENDING, KeySpent(key) if key == self.key:
                return replace(self, spent_keys=self.spent_keys + 1)
            case Status.PENDING, Verdict(Status.SUCCEEDED):
                return self._become(Status.SUCCEEDED)
            case Status.PENDING | Status.SUCCEEDED, Verdict(Status.FAILED, failure):
                return replace(self._become(Status.FAILED), failure=failure)
            case _:
                return self

    def _become(self, status: Status) -> "Refund":
        return replace(self, status=status, due_at=None, version=self.version + 1)
