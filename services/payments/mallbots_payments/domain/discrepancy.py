"""A difference between our books and the processor's that a person should look at."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from mallbots_chassis.ids import id_of
from mallbots_mall.money import format_money
from mallbots_payments.domain.billing import Billing
from mallbots_payments.domain.payment import Status as HoldStatus
from mallbots_payments.domain.refund import AT_THE_PROCESSOR, Refund
from mallbots_payments.domain.refunding import balances_after
from mallbots_payments.domain.statement import DisputeStatus, RefundStatus


class Kind(StrEnum):
    CAPTURED_EARLY = "captured_early"
    UNDERCHARGED = "undercharged"
    OVERCHARGED = "overcharged"
    CAPTURE_REFUSED = "capture_refused"
    UNKNOWN_HOLD = "unknown_hold"
    REFUND_RETURNED = "refund_returned"
    REFUND_NEEDS_FUNDS = "refund_needs_funds"
    RETURN_UNPAID = "return_unpaid"
    DISPUTE = "dispute"
    DISPUTE_LOST = "dispute_lost"
    FORGOTTEN_CHARGE = "forgotten_charge"


class DiscrepancyStatus(StrEnum):
    OPEN = "open"
    # The difference went away before anyone resolved it.
    SETTLED = "settled"
    RESOLVED = "resolved"


@dataclass(frozen=True)
class Discrepancy:
    """A hold has at most one of each kind."""

    id: str
    kind: Kind
    payment_id: str
    order_id: str | None
    amount: int
    currency: str
    detail: str
    since: datetime
    status: DiscrepancyStatus = DiscrepancyStatus.OPEN
    # Whether the difference is still there, which it may be after a person has accepted it.
    stands: bool = True
    resolved_by: str | None = None
    note: str | None = None

    def resolve(self, by: str, note: str | None) -> "Discrepancy":
        if self.status is not DiscrepancyStatus.OPEN:
            return self
        return replace(self, status=DiscrepancyStatus.RESOLVED, resolved_by=by, note=note)

    def end(self) -> "Discrepancy":
        status = DiscrepancyStatus.SETTLED if self.status is DiscrepancyStatus.OPEN else self.status
        return replace(self, status=status, stands=False)


def ids_for(payment_id: str) -> dict[Kind, str]:
    return {kind: id_of(f"{payment_id}/{kind}") for kind in Kind}


def review(billing: Billing, known: Mapping[str, Discrepancy], now: datetime) -> list[Discrepancy]:
    """The hold's discrepancies as they now stand. One that has changed is opened again."""
    hold, ids = billing.hold, ids_for(billing.hold.id)
    reviewed = {id_: each.end() for id_, each in known.items()}
    for kind, amount, sentence in _differences(billing):
        id_, detail = ids[kind], sentence.replace("{}", format_money(amount, hold.currency), 1)
        before = known.get(id_)
        if before and before.stands and before.detail == detail:
            reviewed[id_] = replace(before, order_id=hold.order_id)
        else:
            reviewed[id_] = Discrepancy(
                id_, kind, hold.id, hold.order_id, amount, hold.currency, detail, now
            )
    return list(reviewed.values())


Differences = Iterator[tuple[Kind, int, str]]

_CURE_FOR_FUNDS = "Add funds at the processor, and see that its payouts are manual."


def _differences(billing: Billing) -> Differences:
    yield from _after_payment(billing) if billing.paid_invoice else _before_payment(billing)
    money = billing.hold.money
    if amount := money.needs_funds:
        sentence = "A refund of {} waits, because too little of the mall's balance is available."
        yield Kind.REFUND_NEEDS_FUNDS, amount, f"{sentence} {_CURE_FOR_FUNDS}"
    if (amount := money.in_dispute(DisputeStatus.OPEN)) and money.is_charged_back:
        yield Kind.DISPUTE, amount, "The cardholder disputes {}. Answer at the processor."
    elif amount:
        sentence = "The cardholder's bank asks about {}. Answer at the processor"
        yield Kind.DISPUTE, amount, f"{sentence}, or end the inquiry with a full refund."
    if amount := money.in_dispute(DisputeStatus.LOST):
        yield Kind.DISPUTE_LOST, amount, "A dispute is lost, and the bank has taken back {}."


def _before_payment(billing: Billing) -> Differences:
    hold, invoice, money = billing.hold, billing.invoice, billing.hold.money
    is_live = hold.is_unused or hold.status is HoldStatus.CONFIRMED
    if hold.is_unknown and (is_live or hold.owed):
        task = "captured" if is_live else "released"
        sentence = f"The processor does not know this hold of {{}}, so it cannot be {task}."
        yield Kind.UNKNOWN_HOLD, hold.amount, f"{sentence} Has the API key changed?"
    elif hold.status is HoldStatus.CAPTURED and hold.order_id is None and money.kept:
        sentence = "{} was charged for an order that a restore has lost."
        yield Kind.FORGOTTEN_CHARGE, money.kept, f"{sentence} Its goods were probably handed over."
    elif not is_live:
        return
    elif money.captured and invoice and money.secure < invoice.amount:
        sentence = "The hold was captured at the processor, and is {} short of the invoice."
        yield Kind.UNDERCHARGED, invoice.amount - money.secure, f"{sentence} Keep the goods."
    elif money.captured:
        sentence = "{} was captured at the processor before the hand-over."
        yield Kind.CAPTURED_EARLY, money.kept, f"{sentence} What is not owed will be refunded."
    elif invoice and hold.failure:
        sentence = "The processor refused to capture {}. Keep the goods."
        yield Kind.CAPTURE_REFUSED, invoice.amount, f"{sentence} It said: {hold.failure}"


def _after_payment(billing: Billing) -> Differences:
    money, invoice = billing.hold.money, billing.paid_invoice
    if invoice and money.captured < invoice.charged:
        short = invoice.charged - money.captured
        yield Kind.UNDERCHARGED, short, "The invoice is paid, but {} of it was never captured."
    if (excess := billing.excess - money.in_dispute(DisputeStatus.LOST)) > 0:
        sentence = "{} too much was captured, and could not be refunded."
        yield Kind.OVERCHARGED, excess, f"{sentence} Refund it at the processor."
    if due := _unreplaced_failures(billing.refunds):
        sentence = "The customer is still owed {}, since a refund failed after it was accepted."
        yield Kind.REFUND_RETURNED, due, sentence
    elif invoice and money.dispute_status is DisputeStatus.WON:
        unpaid = sum(line.due_back for line in balances_after(invoice, billing.refunds))
        if unpaid:
            sentence = "A dispute is won, so {} is still paid for goods that have come back."
            yield Kind.RETURN_UNPAID, unpaid, f"{sentence} Refund it."


def _unreplaced_failures(refunds: Sequence[Refund]) -> int:
    """What the failed refunds come to, less those that were made in their place."""
    standing = [each for each in refunds if each.status is not RefundStatus.FAILED]
    unused, due = {each.id: each.amount for each in standing}, 0
    for failed in filter(_was_promised_and_failed, refunds):
        left = failed.amount
        for later in standing:
            part = min(left, unused[later.id]) if later.may_replace(failed) else 0
            unused[later.id] -= part
            left -= part
        due += left
    return due


def _was_promised_and_failed(refund: Refund) -> bool:
    is_withdrawn = (refund.made_by, refund.failure) == _WITHDRAWN
    return refund.status is RefundStatus.FAILED and bool(refund.processor_id) and not is_withdrawn


# Made by hand and then cancelled by hand, so nobody was promised it.
_WITHDRAWN = (AT_THE_PROCESSOR, "canceled")
