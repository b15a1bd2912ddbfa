"""What a notice's template is told, and what it makes of that."""

from dataclasses import dataclass, replace
from datetime import datetime
from types import SimpleNamespace
from typing import Any

from mallbots_notifications.domain import Notice, Order

_REASONS = {
    "customer_not_authorized": "Your account cannot place orders at the moment.",
    "out_of_stock": "Something in it is out of stock.",
    "payment_refused": "The hold on your card did not cover it, or could not be used.",
    "timed_out": "We could not confirm it in time.",
    "unavailable": "Something in it is no longer on sale.",
    "requested": "That was asked for by you or by our staff.",
    "not_picked": "We could not pick it in time.",
    "nothing_picked": "We could not find any of it.",
    "not_collected": "It was not collected in time.",
}


@dataclass(frozen=True)
class Words:
    """A text message is the headline alone."""

    headline: str
    body: str
    html: str | None = None


def facts_of(notice: Notice, order: Order, name: str | None) -> dict[str, Any]:
    """Operators' templates use these names, so none may be taken away."""
    # The other details name a hold's id or an operator, which mean nothing to a customer.
    detail = order.reason_detail if order.reason in ("out_of_stock", "unavailable") else None
    return {
        "name": name,
        "order": order,
        "currency": order.currency,
        "at": notice.about,
        "reason": detail or _REASONS.get(order.reason or "", ""),
        "refunded": notice.amount,
        "missing": [
            replace(item, quantity=item.quantity - item.picked, amount=None)
            for item in order.items
            if item.picked is not None and item.picked < item.quantity
        ],
    }


def facts_for_a_store(order: dict[str, Any], name: str, at: datetime) -> dict[str, Any]:
    """`order` has only that store's lines."""
    part = SimpleNamespace(**order)
    return {"name": name, "order": part, "currency": order["currency"], "at": at}
