"""A hold with its invoice and refunds, brought into line with the processor's statement.

| The processor says | And the invoice is | So |
|---|---|---|
| more was captured than is due | paid | the excess is refunded, as a correction |
| a refund was made by hand | paid | it counts against any excess, and then as a refund |
| the charge is refunded or disputed | charged | it is open again, so the goods stay |
| anything is captured | cancelled, or paid with another hold | the hold's void refunds it |

What cannot be settled safely is left for `discrepancy.py` to list.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime

from mallbots_payments.domain.invoice import Invoice
from mallbots_payments.domain.invoice import Status as InvoiceStatus
from mallbots_payments.domain.payment import Payment
from mallbots_payments.domain.payment import Status as HoldStatus
from mallbots_payments.domain.refund import AT_THE_PROCESSOR, Refund, total_not_failed
from mallbots_payments.domain.refunding import new_refund, with_shares
from mallbots_payments.domain.statement import ProcessorRefund, RefundStatus

NewId = Callable[[], str]


@dataclass(frozen=True)
class Billing:
    """`invoice` is the one that this hold is to pay, if there is one.

    A correction gives back money that was never due, so the invoice does not count it as refunded.
    """

    hold: Payment
    invoice: Invoice | None = None
    refunds: tuple[Refund, ...] = ()
    corrections: tuple[Refund, ...] = ()

    @property
    def paid_invoice(self) -> Invoice | None:
        """The invoice, if it was paid by capturing this hold."""
        is_paid = self.invoice is not None and self.invoice.status is InvoiceStatus.PAID
        return self.invoice if is_paid and self.hold.status is HoldStatus.CAPTURED else None

    @property
    def excess(self) -> int:
        """What was captured beyond the paid invoice, and is not being given back."""
        if (invoice := self.paid_invoice) is None:
            return 0
        return max(
            0, self.hold.money.captured - invoice.charged - total_not_failed(self.corrections)
        )

    def reconcile(self, new_id: NewId, now: datetime) -> "Billing":
        if self.invoice is None:
            return self
        billing = replace(self, invoice=self.invoice.follow(self.hold))
        if self.invoice.status is InvoiceStatus.CANCELLED:
            return replace(billing, hold=self.hold.give_back(now))
        money = self.hold.money
        if (invoice := billing.invoice) and _has_lost_its_charge(invoice, self.hold):
            hold = self.hold.lose_its_charge()
            return replace(billing, hold=hold, invoice=invoice.lose_its_charge().follow(hold))
        if (invoice := billing.paid_invoice) is None:
            return billing
        billing = replace(
            billing,
            refunds=tuple(refund.follow(money) for refund in self.refunds),
            corrections=tuple(refund.follow(money) for refund in self.corrections),
        )
        for seen in sorted(money.refunds, key=lambda seen: seen.created_at):
            known = billing.refunds + billing.corrections
            if seen.status is not RefundStatus.FAILED and not any(r.matches(seen) for r in known):
                billing = billing._adopt(seen, invoice, new_id)
        billing = billing._correct(invoice, new_id, now)
        refunded = sum(refund.given_back for refund in billing.refunds)
        # The version stays, so `invoice.paid` is not sent again. A refund has its own events.
        return replace(billing, invoice=replace(invoice, refunded=refunded))

    def _adopt(self, seen: ProcessorRefund, invoice: Invoice, new_id: NewId) -> "Billing":
        """Record a refund that was made by hand. It has no timer, since we owe no call for it."""

        def part(amount: int) -> Refund:
            reason = "Refunded at the card processor"
            return replace(
                new_refund(new_id(), invoice, self.hold, amount, reason, seen.created_at),
                made_by=AT_THE_PROCESSOR,
                status=seen.status,
                processor_id=seen.id,
                is_accepted=seen.status is RefundStatus.PENDING,
                needs_funds=seen.needs_funds,
                due_at=None,
            )

        made = (refund for refund in self.refunds if refund.is_at_the_processor)
        of_invoice = max(
            0, min(seen.amount - self.excess, invoice.charged - total_not_failed(made))
        )
        refunds, corrections = self.refunds, self.corrections
        if of_invoice:
            refunds += (with_shares(part(of_invoice), invoice, refunds),)
        if of_excess := seen.amount - of_invoice:
            corrections += (part(of_excess),)
        return replace(self, refunds=refunds, corrections=corrections)

    def _correct(self, invoice: Invoice, new_id: NewId, now: datetime) -> "Billing":
        # After one failure a person decides, or a card that takes no refunds would loop for ever.
        has_failed = any(
            each.status is RefundStatus.FAILED and each.made_by != AT_THE_PROCESSOR
            for each in self.corrections
        )
        if not self.excess or has_failed or self.hold.money.disputed:
            return self
        correction = new_refund(
            new_id(), invoice, self.hold, self.excess, "Too much was captured", now
        )
        return replace(self, corrections=(*self.corrections, correction))


def _has_lost_its_charge(invoice: Invoice, hold: Payment) -> bool:
    is_waiting = invoice.status is InvoiceStatus.CHARGED and hold.status is HoldStatus.CAPTURED
    return is_waiting and hold.money.secure < invoice.charged
