"""What the customer owes for the goods that were picked. It is paid by capturing the hold."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from mallbots_chassis.money import format_money
from mallbots_chassis.refusal import Invalid, Refusal
from mallbots_payments.domain.lines import Goods, InvoiceLine, added_up, take, without
from mallbots_payments.domain.payment import Charge, Payment
from mallbots_payments.domain.payment import Status as HoldStatus
from mallbots_payments.domain.refund import THE_MALL, Refund, returned


class HoldGone(Refusal):
    """The hold has lapsed. Pay with a new one, as `payment_id`."""

    code = "hold_gone"
    status = 402


class NotCharged(Refusal):
    """The processor did not take the amount. Keep the goods, or pay with a new hold."""

    code = "not_charged"
    status = 402


class AgeCheckNeeded(Refusal):
    """A line is age-restricted. Check, and send `age_checked`, or take it off. See `min_age`."""

    code = "age_check_needed"


class RefundsChanged(Refusal):
    """The invoice does not have `expected_refunds` refunds, so this one may be a repeat."""

    code = "refunds_changed"


class Disputed(Refusal):
    """The cardholder has disputed the charge, so a refund could pay them twice."""

    code = "disputed"


class WrongState(Refusal):
    """The invoice is not in a state that allows this."""

    code = "wrong_state"


class RefundTooLarge(Refusal):
    """With those made and those pending, it is more than was charged. See `refundable`."""

    code = "refund_too_large"


class AlreadyReturned(Refusal):
    """Some of those goods have been returned before."""

    code = "already_returned"


class Status(StrEnum):
    OPEN = "open"
    PAYING = "paying"
    PAID = "paid"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class HandOver:
    """Who pressed Charge, and what they recorded. `reference` tells their press from another's."""

    staff_id: str
    age_checked: bool = False
    reference: str | None = None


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
    lines: tuple[InvoiceLine, ...] = ()
    taken_off: tuple[Goods, ...] = ()
    # It is open, and its hold cannot pay it.
    needs_card: bool = False
    hand_over: HandOver | None = None
    # A name, so it is in no message, and is erased with the customer.
    collected_by: str | None = None
    paid_at: datetime | None = None

    @property
    def min_age(self) -> int | None:
        return max((line.min_age for line in self.lines if line.min_age), default=None)

    @property
    def charged(self) -> int:
        return self.amount - self.waived

    def amend(self, remove: Mapping[str, int], hold: Payment | None, now: datetime) -> "Outcome":
        """With nothing left on it, it is cancelled."""
        if self.status is not Status.OPEN:
            raise WrongState(f"The invoice is {self.status}. Only an open one can be amended.")
        lines, taken = take(self.lines, remove, "remove")
        if not lines:
            return self.cancel("requested", hold, now)
        amended = replace(
            self._become(Status.OPEN),
            lines=lines,
            amount=sum(line.amount for line in lines),
            taken_off=added_up(self.taken_off + taken),
        )
        return amended.follow(hold) if hold else amended, []

    def begin_hand_over(self, hand_over: HandOver, collected_by: str | None) -> "Invoice":
        """Of two clerks who press Charge together, the first is recorded."""
        if self.status is not Status.OPEN:
            return self
        if self.min_age and not hand_over.age_checked:
            detail = f"Check that the collector is {self.min_age} or over, or take the goods off."
            raise AgeCheckNeeded(detail, min_age=self.min_age)
        return replace(self, hand_over=hand_over, collected_by=collected_by)

    def pay(self, hold: Payment | None, minimum: int, now: datetime) -> "Outcome":
        if self.status is not Status.OPEN:
            self.must_not_be_cancelled()
            return self, []
        if self.amount < minimum:
            return self._waive_all(hold, now)
        if hold is None or hold.status is not HoldStatus.CONFIRMED:
            raise self.hold_gone()
        return self._become(Status.PAYING), [hold.capture(self.amount, now)]

    def waive_shortfall(self, hold: Payment, now: datetime) -> "Outcome":
        """Count it as paid with whatever the processor keeps, on a person's word."""
        if self.status is not Status.OPEN:
            raise WrongState(f"The invoice is {self.status}. Only an open one can be waived.")
        waived = replace(self, reason="waived")
        kept = min(hold.money.secure, self.amount) if hold.status is HoldStatus.CONFIRMED else 0
        if not kept:
            return waived._waive_all(hold, now)
        paid = replace(waived._become(Status.PAID), waived=self.amount - kept)
        return paid, [hold.accept_as_captured(kept)]

    def found_paid(self) -> "Invoice":
        """The processor has the charge, and a restore has lost the hand-over."""
        return self._become(Status.PAID)

    @property
    def was_never_open(self) -> bool:
        """A recovery made it from a charge, perhaps before the order was ready again."""
        return self.status is Status.PAID and self.version == 1

    def swap_hold(self, old: Payment | None, new: Payment, now: datetime) -> "Outcome":
        if new.id == self.payment_id:
            return self, []
        if self.status is not Status.OPEN:
            raise WrongState(f"The invoice is {self.status}, so it takes no other hold.")
        bound = new.bind(Charge(self.id, self.customer_id, self.amount, self.currency), now)
        return replace(self, payment_id=new.id).follow(bound), [
            bound,
            *([old.release(now)] if old else []),
        ]

    def cancel(self, reason: str, hold: Payment | None, now: datetime) -> "Outcome":
        """If a capture is under way and lands late, voiding the hold refunds it."""
        if self.status is Status.PAID:
            raise WrongState("The invoice is paid.")
        if self.status is Status.CANCELLED:
            return self, []
        cancelled = replace(self._become(Status.CANCELLED), reason=reason)
        return cancelled, [hold.give_back(now)] if hold else []

    def follow(self, hold: Payment) -> "Invoice":
        """Take in how the hold stands. Reopening sets the pickup window's timer again."""
        if hold.id != self.payment_id:
            return self
        is_short = hold.money.captured > 0 and hold.money.secure < self.amount
        needs_card = hold.status is not HoldStatus.CONFIRMED or bool(hold.failure) or is_short
        reopened = replace(self._become(Status.OPEN), needs_card=needs_card)
        match self.status, hold.status:
            case Status.OPEN, _ if needs_card != self.needs_card:
                return reopened
            case Status.PAYING, HoldStatus.CAPTURED:
                return self._become(Status.PAID)
            case Status.PAYING, HoldStatus.RELEASED:
                return reopened
            case Status.PAYING, HoldStatus.CONFIRMED if hold.owed is None:
                return reopened
            case _:
                return self

    def to_return(self, wanted: Mapping[str, int], earlier: Iterable[Refund]) -> tuple[Goods, ...]:
        """A line that is returned in parts gives back exactly what it cost."""
        left = without(self.lines, returned(earlier))
        for sold, line in zip(self.lines, left, strict=True):
            if line.quantity < wanted.get(line.line_id, 0) <= sold.quantity:
                raise AlreadyReturned(f"Only {line.quantity} of {line.name} can still be returned.")
        return take(left, wanted, "lines")[1]

    def must_name_a_bearer(self, borne_by: str | None) -> None:
        if borne_by not in (None, THE_MALL, *(line.store_id for line in self.lines)):
            raise Invalid(("borne_by", "it must be `mall`, or the id of a store on the invoice"))

    def must_cover_refund(self, amount: int, pending: int, hold: Payment | None) -> None:
        if self.status is not Status.PAID:
            raise WrongState(f"The invoice is {self.status}. Only a paid one can be refunded.")
        if hold and hold.money.disputed:
            raise Disputed("The cardholder has disputed the charge, so it cannot be refunded.")
        left = self.charged - self.refunded - pending
        if amount > left:
            has, asked = (format_money(each, self.currency) for each in (left, amount))
            raise RefundTooLarge(f"Only {has} is left to refund, not {asked}.", refundable=left)

    def refund(
        self,
        id_: str,
        amount: int,
        reason: str,
        hold: Payment | None,
        now: datetime,
        made_by: str | None = None,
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
            due_at=now,
            made_by=made_by,
        )

    def with_refunded(self, refunded: int) -> "Invoice":
        """The version stays, so `invoice.paid` is not sent again. A refund has its own events."""
        return replace(self, refunded=refunded)

    def must_not_be_cancelled(self) -> None:
        if self.status is Status.CANCELLED:
            raise WrongState("The invoice is cancelled.")

    def hold_gone(self) -> HoldGone:
        return HoldGone("Not paid: keep the goods. The card's hold has lapsed. Use another card.")

    def why_unpaid(self, hold: Payment | None) -> Refusal:
        """For an invoice that is open again after a try at paying it."""
        if hold is None or hold.status is not HoldStatus.CONFIRMED:
            return self.hold_gone()
        cause = hold.failure or "It was captured by hand, and too little of it is left."
        return NotCharged(f"Not paid: keep the goods. The hold could not be charged. {cause}")

    def _waive_all(self, hold: Payment | None, now: datetime) -> "Outcome":
        waived = replace(self._become(Status.PAID), waived=self.amount)
        return waived, [hold.release(now)] if hold else []

    def _become(self, status: Status) -> "Invoice":
        due_at = self.collect_by if status is Status.OPEN else None
        changed = replace(self, status=status, due_at=due_at, version=self.version + 1)
        return changed if status is Status.OPEN else replace(changed, needs_card=False)


Outcome = tuple[Invoice, list[Payment]]


def open_invoice(
    charge: Charge,
    payment_id: str | None,
    collect_by: datetime,
    lines: tuple[InvoiceLine, ...] = (),
) -> Invoice:
    return Invoice(
        id=charge.order_id,
        customer_id=charge.customer_id,
        payment_id=payment_id,
        amount=charge.amount,
        currency=charge.currency,
        collect_by=collect_by,
        due_at=collect_by,
        lines=lines,
    )
