"""What the customer is to pay for the goods that were picked. It is paid by capturing the hold.

The charge and the hand-over are two facts, since a charge can land after the clerk has moved on:

    open -> paying -> charged -> paid

A `charged` invoice has its money, and its goods are still at the counter. It becomes `paid` when
somebody there is told that they may go.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum

from mallbots_chassis.refusal import Refusal
from mallbots_mall.lines import PricedGoods
from mallbots_mall.money import format_money
from mallbots_payments.domain.lines import InvoiceLine, added_up, take
from mallbots_payments.domain.payment import Charge, Payment
from mallbots_payments.domain.payment import Status as HoldStatus

# For clocks that differ, and for a capture that is under way.
_BEFORE_THE_LAPSE = timedelta(minutes=10)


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


class InvoiceChanged(Refusal):
    """The invoice is not for `expected_amount`. `amount` is what it is now."""

    code = "invoice_changed"


class WrongState(Refusal):
    """The invoice is not in a state that allows this."""

    code = "wrong_state"


class Status(StrEnum):
    OPEN = "open"
    PAYING = "paying"
    CHARGED = "charged"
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
    taken_off: tuple[PricedGoods, ...] = ()
    # It is open, and its hold cannot pay it.
    needs_card: bool = False
    hand_over: HandOver | None = None
    # A name, so it is in no message, and is erased with the customer.
    collected_by: str | None = None
    paid_at: datetime | None = None
    handed_over_at: datetime | None = None

    @property
    def min_age(self) -> int | None:
        return max((line.min_age for line in self.lines if line.min_age), default=None)

    @property
    def is_charged_or_paid(self) -> bool:
        return self.status in (Status.CHARGED, Status.PAID)

    @property
    def charged(self) -> int:
        return self.amount - self.waived

    def within_its_hold(self, hold: Payment, earliest: datetime) -> "Invoice":
        """It is to be collected before its hold lapses, unless that would be before `earliest`."""
        last = hold.capture_before and hold.capture_before - _BEFORE_THE_LAPSE
        if last and earliest <= last < self.collect_by:
            return replace(self, collect_by=last, due_at=last)
        return self

    def must_be_for(self, expected: int | None) -> None:
        if expected not in (None, self.amount) and self.status is not Status.CANCELLED:
            now = format_money(self.amount, self.currency)
            raise InvoiceChanged(f"The order has changed, and comes to {now}.", amount=self.amount)

    def amend(self, remove: Mapping[str, int], hold: Payment | None, now: datetime) -> "Outcome":
        """Take goods off, or cancel if none is left. Any excess is refunded at the hand-over."""
        if self.status not in (Status.OPEN, Status.CHARGED):
            raise WrongState(f"The invoice is {self.status}. Only an open one can be amended.")
        lines, taken = take(self.lines, remove, "remove")
        if not lines:
            return self.cancel("requested", hold, now)
        amount = sum(line.amount for line in lines)
        amended = replace(
            self._become(self.status),
            lines=lines,
            amount=amount,
            waived=max(0, amount - self.charged),
            taken_off=added_up(self.taken_off + taken),
        )
        return amended.follow(hold) if hold else amended, []

    def begin_hand_over(self, hand_over: HandOver, collected_by: str | None) -> "Invoice":
        """Record who is at the counter, unless a charge is under way."""
        if self.status not in (Status.OPEN, Status.CHARGED):
            return self
        if self.status is Status.CHARGED and self._is_asking_again(hand_over, collected_by):
            return self
        if self.min_age and not hand_over.age_checked:
            detail = f"Check that the collector is {self.min_age} or over, or take the goods off."
            raise AgeCheckNeeded(detail, min_age=self.min_age)
        return replace(self, hand_over=hand_over, collected_by=collected_by)

    def finish_hand_over(self, now: datetime) -> "Invoice":
        return replace(self._become(Status.PAID), handed_over_at=now)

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
        """Count it as paid with whatever the processor keeps. An admin decides that."""
        if self.status is not Status.OPEN:
            raise WrongState(f"The invoice is {self.status}. Only an open one can be waived.")
        waived = replace(self, reason="waived")
        kept = min(hold.money.secure, self.amount) if hold.status is HoldStatus.CONFIRMED else 0
        if not kept:
            return waived._waive_all(hold, now)
        paid = replace(waived._become(Status.CHARGED), waived=self.amount - kept)
        return paid, [hold.accept_as_captured(kept)]

    def found_paid(self) -> "Invoice":
        """The processor has the charge, and a restore has lost the hand-over."""
        return self._become(Status.PAID)

    @property
    def was_made_by_a_recovery(self) -> bool:
        """From a charge that it found, perhaps before the order was ready again."""
        return self.status is Status.PAID and self.version == 1

    def swap_hold(self, old: Payment | None, new: Payment, now: datetime) -> "Outcome":
        if new.id == self.payment_id:
            return self, []
        if self.status is not Status.OPEN:
            raise WrongState(f"The invoice is {self.status}, so it takes no other hold.")
        bound = new.bind(Charge(self.id, self.customer_id, self.amount, self.currency), now)
        released = [old.release(now)] if old else []
        return replace(self, payment_id=new.id).follow(bound), [bound, *released]

    def cancel(self, reason: str, hold: Payment | None, now: datetime) -> "Outcome":
        """The hold is voided, which refunds any charge, even one that lands afterwards."""
        if self.status is Status.PAID:
            raise WrongState("The invoice is paid.")
        if self.status is Status.CANCELLED:
            return self, []
        cancelled = replace(self._become(Status.CANCELLED), reason=reason)
        return cancelled, [hold.give_back(now)] if hold else []

    def expire(self, hold: Payment | None, grace: timedelta, now: datetime) -> "Outcome":
        """Cancel it at its deadline, or if it is charged, no sooner than `grace` after that."""
        if self.paid_at and now < self.paid_at + grace:
            return replace(self, collect_by=self.paid_at + grace)._become(self.status), []
        return self.cancel("not_collected", hold, now)

    def lose_its_charge(self) -> "Invoice":
        """The money went back before the goods were handed over, so it is to be paid again."""
        return replace(self._become(Status.OPEN), paid_at=None, waived=0, reason=None)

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
                return self._become(Status.CHARGED)
            case Status.PAYING, HoldStatus.RELEASED:
                return reopened
            case Status.PAYING, HoldStatus.CONFIRMED if hold.owed is None:
                return reopened
            case _:
                return self

    def must_not_be_cancelled(self) -> None:
        if self.status is Status.CANCELLED:
            raise WrongState("The invoice is cancelled.")

    def hold_gone(self) -> HoldGone:
        return HoldGone("Not paid: keep the goods. The card's hold has lapsed. Use another card.")

    def why_unpaid(self, hold: Payment | None) -> Refusal:
        """The refusal for an invoice that is open again after a try at paying it."""
        if hold is None or hold.status is not HoldStatus.CONFIRMED:
            return self.hold_gone()
        cause = hold.failure or "It was captured by hand, and too little of it is left."
        return NotCharged(f"Not paid: keep the goods. The hold could not be charged. {cause}")

    def _is_asking_again(self, hand_over: HandOver, collected_by: str | None) -> bool:
        """The clerk who pressed Charge asks how it went, and says nothing new."""
        earlier = self.hand_over and HandOver(self.hand_over.staff_id)
        return hand_over == earlier and collected_by is None

    def _waive_all(self, hold: Payment | None, now: datetime) -> "Outcome":
        waived = replace(self._become(Status.CHARGED), waived=self.amount)
        return waived, [hold.release(now)] if hold else []

    def _become(self, status: Status) -> "Invoice":
        due_at = self.collect_by if status in (Status.OPEN, Status.CHARGED) else None
        changed = replace(self, status=status, due_at=due_at, version=self.version + 1)
        return changed if status is Status.OPEN else replace(changed, needs_card=False)


Outcome = tuple[Invoice, list[Payment]]
