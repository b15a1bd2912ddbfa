"""A payout's money, on its way to a store's account at the processor.

Like a partial refund, a transfer is made as often as it is asked for. So every try looks for it
first, and sends the same idempotency key until that key is known to be spent.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum

from mallbots_chassis.calls.owing import Owing
from mallbots_chassis.messages import ReplyAddress
from mallbots_chassis.refusal import Refusal
from mallbots_payments.domain.invoice import WrongState
from mallbots_payments.domain.refund import KeySpent

# Longer than any try that is under way can take.
_TIME_TO_CANCEL = timedelta(minutes=1)


class TransferRefused(Refusal):
    """The processor would not make the transfer, so no money has moved."""

    code = "transfer_refused"


class Status(StrEnum):
    PENDING = "pending"
    SUCCEEDED = "succeeded"
    FAILED = "failed"


class WaitsFor(StrEnum):
    FUNDS = "funds"
    ACCOUNT = "account"
    CANCELLATION = "cancellation"


@dataclass(frozen=True)
class TransferMade:
    processor_id: str


@dataclass(frozen=True)
class TransferFailed:
    failure: str


@dataclass(frozen=True)
class TransferWaits:
    waits_for: WaitsFor
    cause: str


TransferAnswer = TransferMade | TransferFailed | TransferWaits | KeySpent


@dataclass(frozen=True)
class Transfer(Owing):
    """Its id is its payout's."""

    store_id: str
    account: str
    amount: int
    currency: str
    status: Status = Status.PENDING
    processor_id: str | None = None
    failure: str | None = None
    version: int = 1
    # Where the saga waits for its reply.
    reply_to: ReplyAddress | None = None
    spent_keys: int = 0
    waits_for: WaitsFor | None = None
    # An admin has given it up. From then on, a try only looks whether it was made.
    cancel_at: datetime | None = None

    @property
    def key(self) -> str:
        return f"{self.id}:transfer:{self.spent_keys}"

    def cancel(self, now: datetime) -> "Transfer":
        if self.cancel_at and self.status is not Status.SUCCEEDED:
            return self
        if self.waits_for is None:
            raise WrongState(f"The transfer is {self.status}, and does not wait.")
        at = now + _TIME_TO_CANCEL
        waiting = self.observe(TransferWaits(WaitsFor.CANCELLATION, "An admin is cancelling it."))
        return replace(waiting, cancel_at=at, due_at=at)

    def observe(self, answer: TransferAnswer) -> "Transfer":
        ended = replace(self.end_call(), waits_for=None, version=self.version + 1)
        match self.status, answer:
            case Status.PENDING, KeySpent(key) if key == self.key:
                return replace(self, spent_keys=self.spent_keys + 1)
            case Status.PENDING, TransferWaits(waits_for, cause) if not self.cancel_at:
                version = self.version + (waits_for is not self.waits_for)
                return replace(self, waits_for=waits_for, last_error=cause, version=version)
            case Status.PENDING, TransferMade(processor_id):
                return replace(ended, status=Status.SUCCEEDED, processor_id=processor_id)
            case Status.PENDING, TransferFailed(failure):
                return replace(ended, status=Status.FAILED, failure=failure)
            case _:
                return self
