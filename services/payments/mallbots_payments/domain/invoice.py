"""What the customer owes for the goods that were picked. It is paid by capturing the hold."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from mallbots_chassis.refusal import Refusal
from mallbots_payments.domain.payment import Charge, Payment
from mallbots_payments.domain.payment import Status as HoldStatus
from mallbots_payments.domain.refund import Refund


class HoldGone(Refusal):
    """The hold has lapsed. Pay with a new one, as `payment_id`."""

    code = "hold_gone"
    status = 402


class WrongState(Refusal):
    """The invoice is not in a state that allows this."""

    code = "wrong_state"


class RefundTooLarge(Refusal):
    """With those made and those pending, it is more than was charged. See `refundable`."""

    code = "refund_too_large"


class Status(StrEnum):
    OPEN = "open"
    PAYING = "paying"
    PAID = "paid"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class Invoice:
    """Its id is its order's. Each rule returns it with the holds it changed, to be saved as one."""

    id: str
    customer_id: str
    payment_id: str | None
    amount: int
    currency: str
    collect_by: datetime
    due_at: datetime | None
    status: Status = Status.OPEN
    reason: str | None = None
    waived: int = 0
    refunded: int = 0
    version: int = 1

    def pay(self, hold: Payment | None, minimum: int, now: datetime) -> "Outcome":
        if self.status is not Status.OPEN:
            self.must_not_be_cancelled()
            return self, []
        if self.amount < minimum:
            waived = replace(self._become(Status.PAID), waived=self.amount)
            return waived, [hold.release(now)] if hold else []
        if hold is None or hold.status is not HoldStatus.CONFIRMED:
            raise self.hold_gone()
        return self._become(Status.PAYING), [hold.capture(self.amount, now)]

    def swap_hold(self, old: Payment | None, new: Payment, now: datetime) -> "Outcome":
        if new.id == self.payment_id:
            return self, []
        if self.status is not Status.OPEN:
            raise WrongState(f"The invoice is {self.status}, so it takes no other hold.")
        bound = new.bind(Charge(self.id, self.customer_id, self.amount, self.currency), now)
        return replace(self, payment_id=new.id), [bound, *([old.release(now)] if old else [])]

    def cancel(self, reason: str, hold: Payment | None, now: datetime) -> "Outcome":
        """If a capture is under way and lands late, voiding the hold refunds it."""
        if self.status is Status.PAID:
            raise WrongState("The invoice is paid.")
        if self.status is Status.CANCELLED:
            return self, []
        cancelled = replace(self._become(Status.CANCELLED), reason=reason)
        return cancelled, [hold.release(now)] if hold else []

    def follow(self, hold: Payment) -> "Invoice":
        """Take in how the capture went. Reopening sets the pickup window's timer again."""
        if self.status is not Status.PAYING or hold.id != self.payment_id:
            return self
        match hold.status:
            case HoldStatus.CAPTURED:
                return self._become(Status.PAID)
            case HoldStatus.RELEASED:
                return self._become(Status.OPEN)
            case _:
                return self

    def must_cover_refund(self, amount: int, pending: int) -> None:
        if self.status is not Status.PAID:
            raise WrongState(f"The invoice is {self.status}. Only a paid one can be refunded.")
        left = self.amount - self.waived - self.refunded - pending
        if amount > left:
            raise RefundTooLarge(f"Only {left} is left to refund, not {amount}.", refundable=left)

    def refund(
        self, id_: str, amount: int, reason: str, hold: Payment | None, now: datetime
    ) -> Refund:
        if hold is None or hold.intent_id is None:
            raise WrongState("No card was charged for the invoice.")
        return Refund(
            id=id_,
            order_id=self.id,
            customer_id=self.customer_id,
            intent_id=hold.intent_id,
            amount=amount,
            currency=self.currency,
            reason=reason,
            created_at=now,
        )

    def count_refunded(self, change: int) -> "Invoice":
        """The version stays, so `invoice.paid` is not sent again. A refund has its own events."""
        return replace(self, refunded=self.refunded + change)

    def must_not_be_cancelled(self) -> None:
        if self.status is Status.CANCELLED:
            raise WrongState("The invoice is cancelled.")

    def hold_gone(self) -> HoldGone:
        return HoldGone(f"Hold {self.payment_id} is gone. Pay with a new one, as payment_id.")

    def _become(self, status: Status) -> "Invoice":
        due_at = self.collect_by if status is Status.OPEN else None
        return replace(self, status=status, due_at=due_at, version=self.version + 1)


Outcome = tuple[Invoice, list[Payment]]


def open_invoice(charge: Charge, payment_id: str | None, collect_by: datetime) -> Invoice:
    return Invoice(
        id=charge.order_id,
        customer_id=charge.customer_id,
        payment_id=payment_id,
        amount=charge.amount,
        currency=charge.currency,
        collect_by=collect_by,
        due_at=collect_by,
    )
