"""Stripe's events, and which of them each change causes."""

from typing import Any, Literal

from mallbots_cards.disputes import CLOSED, Dispute
from mallbots_cards.domain import PaymentIntent, Refund, StripeObject

API_VERSION = "2026-12-16.endive"

_ON_REACHING = {
    "requires_payment_method": "payment_intent.payment_failed",
    "requires_action": "payment_intent.requires_action",
    "requires_capture": "payment_intent.amount_capturable_updated",
    "succeeded": "payment_intent.succeeded",
    "canceled": "payment_intent.canceled",
}


class Event(StripeObject):
    object: Literal["event"] = "event"
    livemode: Literal[False] = False
    api_version: str = API_VERSION
    type: str
    data: dict[str, dict[str, Any]]


def of_intent(intent: PaymentIntent) -> list[str]:
    return [_ON_REACHING[intent.status]]


def of_refund(refund: Refund, before: Refund | None) -> list[str]:
    if before is None:
        return ["refund.created"]
    if refund == before:
        return []
    return ["refund.updated", "refund.failed"] if refund.status == "failed" else ["refund.updated"]


def of_dispute(dispute: Dispute, before: Dispute | None, moved: int) -> list[str]:
    """`moved` is what this change has added to the balance."""
    names = [] if before else ["created"]
    if dispute.status in CLOSED:
        names.append("closed")
    elif before:
        names.append("updated")
    if moved:
        names.append("funds_withdrawn" if moved < 0 else "funds_reinstated")
    return [f"charge.dispute.{name}" for name in names]
