"""Which hold backs which order."""

from dataclasses import dataclass
from datetime import datetime

from mallbots_payments.domain.payment import Charge, Payment, PaymentRefused, no_such_hold


@dataclass(frozen=True)
class Binding:
    """An order's hold, or why it has none. A repeated command gets the same answer from it."""

    # The order's.
    id: str
    payment_id: str | None = None
    refusal: str | None = None


Outcome = tuple[Binding, Payment | None]


def confirm(
    known: Binding | None,
    charge: Charge,
    payment_id: str | None,
    hold: Payment | None,
    now: datetime,
) -> Outcome:
    if known is not None:
        return known, None
    if charge.amount == 0:
        return Binding(charge.order_id), None
    try:
        if hold is None:
            raise no_such_hold(payment_id)
        return Binding(charge.order_id, hold.id), hold.bind(charge, now)
    except PaymentRefused as refusal:
        return Binding(charge.order_id, refusal=refusal.detail), None


def release(known: Binding | None, order_id: str, bound: Payment | None, now: datetime) -> Outcome:
    """A release that has overtaken its confirmation leaves a tombstone, which refuses it later."""
    if known is None:
        return _tombstone(order_id), None
    return known, bound.release(now) if bound else None


def hand_back(known: Binding | None, order_id: str, bound: Payment | None) -> Outcome:
    """The order forgets the hold, so that no later release can take it from the next order."""
    if known and known.refusal:
        return known, None
    return _tombstone(order_id), bound.unbind() if bound else None


def _tombstone(order_id: str) -> Binding:
    return Binding(order_id, refusal="The order is off.")
