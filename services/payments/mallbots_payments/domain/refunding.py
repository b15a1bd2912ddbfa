"""What may be given back on a paid invoice: an amount, or goods for what is still paid for them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from mallbots_chassis.refusal import Invalid, Refusal
from mallbots_mall.lines import PricedGoods
from mallbots_mall.money import format_money
from mallbots_payments.domain.invoice import Invoice, Status, WrongState
from mallbots_payments.domain.lines import take
from mallbots_payments.domain.payment import Payment
from mallbots_payments.domain.refund import Refund, RefundResult, returned, total_not_failed
from mallbots_payments.domain.shares import (
    THE_MALL,
    LineBalance,
    Share,
    balances_of,
    share_amount,
    share_return,
)
from mallbots_payments.domain.statement import DisputeStatus, RefundStatus, Statement


class RefundsChanged(Refusal):
    """The invoice does not have `expected_refunds` refunds, so this one may be a repeat."""

    code = "refunds_changed"


class Disputed(Refusal):
    """The cardholder has disputed the charge, so a refund could pay them twice."""

    code = "disputed"


class RefundTooLarge(Refusal):
    """With those made and those pending, it is more than was charged. See `refundable`."""

    code = "refund_too_large"


class AlreadyReturned(Refusal):
    """Some of those goods have been returned before."""

    code = "already_returned"


@dataclass(frozen=True)
class RefundRequest:
    """It has an `amount`, or `lines` as quantities by line id. With both, the amount is 0."""

    amount: int | None
    lines: Mapping[str, int]
    restock: bool
    borne_by: str | None
    reason: str
    made_by: str


def balances_after(invoice: Invoice, refunds: Iterable[Refund]) -> list[LineBalance]:
    """Each line's figures. A pending refund counts already, and a failed one no longer does."""
    refunds = list(refunds)
    standing = (refund for refund in refunds if refund.status is not RefundStatus.FAILED)
    shares = (share for refund in standing for share in refund.shares or ())
    return balances_of(invoice.lines, invoice.waived, returned(refunds), shares)


def make_refund(
    id_: str,
    asked: RefundRequest,
    invoice: Invoice,
    hold: Payment | None,
    earlier: Sequence[Refund],
    now: datetime,
) -> Refund:
    """A refund of nothing has succeeded at once, since the processor has nothing to do."""
    if invoice.status is Status.CHARGED:
        raise WrongState("The goods have not been handed over. Amend or cancel the invoice.")
    if invoice.status is not Status.PAID:
        raise WrongState(f"The invoice is {invoice.status}. Only a paid one can be refunded.")
    balances, money = balances_after(invoice, earlier), hold.money if hold else Statement()
    goods = _goods_to_return(invoice, balances, asked.lines)
    _must_bear_only_its_own(asked.borne_by, balances, goods)
    refundable = invoice.charged - total_not_failed(earlier)
    is_lost_in_a_dispute = 0 < refundable <= money.in_dispute(DisputeStatus.LOST)

    shares: tuple[Share, ...] | None
    if asked.amount:
        amount, shares = asked.amount, _shares_of(asked.amount, asked.borne_by, balances)
    elif asked.amount == 0 or is_lost_in_a_dispute:
        amount, shares = 0, ()
    else:
        shares = share_return(balances, goods, asked.borne_by)
        amount = sum(share.paid for share in shares)

    if amount and money.is_charged_back:
        hint = " To take the goods back for nothing, send `amount: 0`." if goods else ""
        raise Disputed(f"The cardholder has disputed the charge, so it cannot be refunded.{hint}")
    if amount > max(0, refundable):
        has, wanted = (format_money(each, invoice.currency) for each in (refundable, amount))
        raise RefundTooLarge(f"Only {has} is left to refund, not {wanted}.", refundable=refundable)
    refund = replace(
        new_refund(id_, invoice, hold, amount, asked.reason, now),
        made_by=asked.made_by,
        lines=goods,
        restock=asked.restock,
        borne_by=asked.borne_by,
        shares=shares,
    )
    return refund if amount else refund.observe(RefundResult(RefundStatus.SUCCEEDED))


def new_refund(
    id_: str, invoice: Invoice, hold: Payment | None, amount: int, reason: str, now: datetime
) -> Refund:
    intent_id = hold.intent_id if hold else None
    if amount and intent_id is None:
        raise WrongState("No card was charged for the invoice.")
    return Refund(
        id=id_,
        order_id=invoice.id,
        customer_id=invoice.customer_id,
        intent_id=intent_id or "",
        amount=amount,
        currency=invoice.currency,
        reason=reason,
        created_at=now,
        due_at=now,
    )


def with_shares(refund: Refund, invoice: Invoice, others: Sequence[Refund]) -> Refund:
    """The refund with its shares, for one that somebody made at the processor."""
    balances = balances_after(invoice, others)
    if refund.amount > sum(line.paid for line in balances):
        # It has overtaken refunds of ours, which the processor will now refuse.
        balances = balances_after(invoice, [each for each in others if each.is_at_the_processor])
    return replace(refund, shares=_shares_of(refund.amount, refund.borne_by, balances))


def _shares_of(
    amount: int, borne_by: str | None, balances: Sequence[LineBalance]
) -> tuple[Share, ...] | None:
    """An invoice that has no lines leaves the sharing to the ledger."""
    return share_amount(balances, amount, borne_by) if balances else None


def _goods_to_return(
    invoice: Invoice, balances: Sequence[LineBalance], wanted: Mapping[str, int]
) -> tuple[PricedGoods, ...]:
    left = [line.goods for line in balances]
    for sold, line in zip(invoice.lines, left, strict=True):
        if line.quantity < wanted.get(line.line_id, 0) <= sold.quantity:
            raise AlreadyReturned(f"Only {line.quantity} of {line.name} can still be returned.")
    return take(left, wanted, "lines")[1]


def _must_bear_only_its_own(
    borne_by: str | None, balances: Sequence[LineBalance], goods: Sequence[PricedGoods]
) -> None:
    if borne_by in (None, THE_MALL):
        return
    its_own = {line.goods.key for line in balances if line.goods.store_id == borne_by}
    if not its_own:
        raise Invalid(("borne_by", "it must be `mall`, or the id of a store on the invoice"))
    if any(part.key not in its_own for part in goods):
        raise Invalid(("borne_by", "a store cannot bear the return of another store's goods"))
