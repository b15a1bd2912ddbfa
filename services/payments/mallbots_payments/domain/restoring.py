"""A restored hold, brought into line with its invoice and with the processor.

The usual rules take a capture that payments did not ask for as a mistake, and refund it when the
order ends. After a restore it is far more likely a hand-over that has been forgotten.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from mallbots_chassis.refusal import Refusal
from mallbots_mall.lines import Goods, PricedGoods
from mallbots_mall.money import format_money
from mallbots_payments.domain.billing import Billing
from mallbots_payments.domain.invoice import Invoice
from mallbots_payments.domain.invoice import Status as InvoiceStatus
from mallbots_payments.domain.lines import InvoiceLine
from mallbots_payments.domain.payment import Intent, IntentStatus, Owed, Payment, Status
from mallbots_payments.domain.refund import AT_THE_PROCESSOR, Refund
from mallbots_payments.domain.refunding import RefundRequest, make_refund
from mallbots_payments.domain.statement import ProcessorRefund, RefundStatus, Statement

# The `reason` of a refund that is taken back. Only the lost database had what the clerk typed.
NOT_RECORDED = "Not recorded"


@dataclass(frozen=True)
class FoundHold:
    """An intent that payments made, as the processor lists it. Release 0.1.0 named no customer."""

    hold: Payment
    intent: Intent
    # The id of the mall that made it. Releases before 0.3.0 gave none.
    mark: str | None = None

    def adopt(self, known: Payment | None, expires_at: datetime, now: datetime) -> Payment:
        """Its row, as unused. The orders' commands and a read of the intent then move it on."""
        hold = known or replace(self.hold, expires_at=expires_at)
        hold = replace(hold, intent_id=self.intent.id, owed=None, tries=0, due_at=None)
        match self.intent.status:
            case IntentStatus.UNCONFIRMED | IntentStatus.DECLINED:
                return replace(hold, status=Status.DECLINED, failure=self.intent.failure)
            case IntentStatus.NEEDS_ACTION | IntentStatus.PENDING:
                # After a first try, a call begins by reading the intent.
                waiting = replace(hold, owed=Owed.AUTHORIZE, tries=1, due_at=now)
                return replace(waiting, status=Status.REQUIRES_ACTION)
            case _:
                return replace(hold, status=Status.AUTHORIZED, due_at=hold.expires_at)


@dataclass(frozen=True)
class FoundTransfer:
    """A payout's transfer, as the processor lists it. A reversal is a transaction of its own."""

    id: str
    payout_id: str
    store_id: str
    account: str
    amount: int
    currency: str
    created_at: datetime
    mark: str | None


@dataclass(frozen=True)
class FoundErasure:
    customer_id: str
    version: int
    mark: str | None


@dataclass(frozen=True)
class RefundTerms:
    """What decides whose money a refund is. `lines` are the goods that came back."""

    lines: tuple[Goods, ...]
    borne_by: str | None
    made_by: str


def bind_as_before(hold: Payment, order_id: str, customer_id: str) -> Payment:
    """The order was told that it has this hold, so nothing is checked again."""
    if not hold.is_unused:
        return hold
    bound = replace(hold, status=Status.CONFIRMED, order_id=order_id, customer_id=customer_id)
    return replace(bound, owed=None, tries=0, due_at=None)


def lines_left(invoice: Invoice, taken_off: Iterable[PricedGoods]) -> tuple[InvoiceLine, ...]:
    """Its lines once all of `taken_off` is gone, some of which it may have lost already."""
    more = Counter({goods.key: goods.quantity for goods in taken_off})
    more.subtract({goods.key: goods.quantity for goods in invoice.taken_off})
    lines = (line.less(more[line.key]) for line in invoice.lines)
    return tuple(line for line in lines if line.quantity)


def catch_up(billing: Billing, intent: Intent, now: datetime) -> tuple[Billing, str | None]:
    """The billing, which has yet to be reconciled, and what to tell a person, if anything."""
    hold, invoice, news = billing.hold, billing.invoice, None
    if hold.is_unused or hold.status is Status.CONFIRMED:
        hold, invoice, news = _decide(hold, invoice, intent, now)
    elif hold.owed is Owed.VOID and intent.statement.captured and not hold.money.captured:
        # As when the pickup timer has run on the old data, before the service was put on hold.
        news = "It is cancelled, so its charge will be refunded. Check that its goods never left."
    hold = hold.observe(intent, now)
    if hold.status is Status.CAPTURED and invoice and invoice.status is InvoiceStatus.OPEN:
        # Its charge went back at the processor while the goods waited, which reopened the invoice.
        hold = hold.lose_its_charge()
    return Billing(hold, invoice), news


def _decide(
    hold: Payment, invoice: Invoice | None, intent: Intent, now: datetime
) -> tuple[Payment, Invoice | None, str | None]:
    captured, status = intent.statement.captured, invoice and invoice.status
    if invoice and invoice.is_charged_or_paid and captured and invoice.charged:
        return hold.accept_as_captured(invoice.charged), invoice, None
    if status in (InvoiceStatus.CHARGED, InvoiceStatus.PAID, InvoiceStatus.CANCELLED):
        return hold.release(now), invoice, None
    if invoice and status is InvoiceStatus.PAYING:
        # Someone at the counter asked for it. The next try reads the intent first.
        return replace(hold.capture(invoice.amount, now), tries=1), invoice, None
    if hold.owed is Owed.CAPTURE:
        hold = replace(hold, owed=None, tries=0, due_at=None)
    if captured and invoice and invoice.needs_card and intent.statement.secure < invoice.amount:
        # The invoice was reopened because its charge went back, so its goods are still here.
        return hold, invoice, None
    if captured and not hold.money.captured:
        return _explain_a_charge(hold, invoice, captured, now)
    if intent.status is IntentStatus.GONE and hold.order_id:
        return hold, invoice, "Its card hold is gone. Ask whether the order was cancelled."
    return hold, invoice, None


def _explain_a_charge(
    hold: Payment, invoice: Invoice | None, captured: int, now: datetime
) -> tuple[Payment, Invoice | None, str]:
    charged = f"The card was charged {format_money(captured, hold.currency)}"
    accepted = hold.accept_as_captured(captured)
    if hold.order_id is None:
        return accepted, None, f"{charged} for an order that is lost. It is a discrepancy now."
    if invoice is None:
        paid = Invoice(
            id=hold.order_id,
            customer_id=hold.customer_id,
            payment_id=hold.id,
            amount=captured,
            currency=hold.currency,
            collect_by=now,
            due_at=None,
            status=InvoiceStatus.PAID,
        )
        task = "If its goods have gone, complete its shopping list without picking them again."
        return accepted, paid, f"{charged}, so it counts as paid. {task}"
    if invoice.amount == captured:
        task = "If its goods are still at the counter, they are the customer's."
        return accepted, invoice.found_paid(), f"{charged}, so it counts as paid. {task}"
    return hold, invoice, f"{charged}, which is not its invoice's amount. It is a discrepancy now."


def link_if_made_by_hand(refund: Refund, statement: Statement) -> Refund:
    """Find it at the processor by its amount and time, if its event named no id there."""
    for seen in statement.refunds if refund.processor_id is None else ():
        is_ours = seen.refund_id is not None
        if not is_ours and (seen.amount, seen.created_at) == (refund.amount, refund.created_at):
            due_at = None if refund.status is RefundStatus.PENDING else refund.due_at
            return replace(refund, processor_id=seen.id, made_by=AT_THE_PROCESSOR, due_at=due_at)
    return refund


def refund_as_before(
    seen: ProcessorRefund, terms: RefundTerms, billing: Billing, earlier: Sequence[Refund]
) -> Refund | None:
    """A forgotten refund, on those who bore it. None if its terms do not fit the invoice.

    It restocks nothing, since the count that follows a restore without Kafka finds the goods.
    """
    if (invoice := billing.paid_invoice) is None or seen.refund_id is None:
        return None
    line_ids = {line.key: line.line_id for line in invoice.lines}
    lines = {line_ids.get(goods.key, ""): goods.quantity for goods in terms.lines}
    money_alone = RefundRequest(seen.amount, {}, False, terms.borne_by, NOT_RECORDED, terms.made_by)
    of_goods = [replace(money_alone, amount=None, lines=lines)] if lines else []
    # A dispute that has come since does not stand in its way.
    hold = replace(billing.hold, statement=None)
    for asked in *of_goods, money_alone:
        with suppress(Refusal):
            refund = make_refund(seen.refund_id, asked, invoice, hold, earlier, seen.created_at)
            if refund.amount == seen.amount:
                # After a first try, a call begins by looking for the refund at the processor.
                return replace(refund, processor_id=seen.id, tries=1)
    return None
