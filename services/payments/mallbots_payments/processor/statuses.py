"""Stripe's words for how things stand, in ours."""

from collections.abc import Mapping
from typing import Any

from mallbots_payments.domain.payment import IntentStatus
from mallbots_payments.domain.statement import Dispute, DisputeStatus, RefundStatus

_INTENTS = {
    "requires_confirmation": IntentStatus.UNCONFIRMED,
    "requires_action": IntentStatus.NEEDS_ACTION,
    "requires_capture": IntentStatus.HELD,
    "requires_payment_method": IntentStatus.DECLINED,
    "succeeded": IntentStatus.CAPTURED,
    "canceled": IntentStatus.GONE,
}
_REFUNDS = {
    "succeeded": RefundStatus.SUCCEEDED,
    "failed": RefundStatus.FAILED,
    "canceled": RefundStatus.FAILED,
}
# An inquiry that closes without becoming a chargeback has cost nothing, so it counts as won.
_DISPUTES = {
    "lost": DisputeStatus.LOST,
    "won": DisputeStatus.WON,
    "warning_closed": DisputeStatus.WON,
}
_APPEALS = "appeal_needs_response", "appeal_under_review"


def intent_status(status: str) -> IntentStatus:
    return _INTENTS.get(status, IntentStatus.PENDING)


def refund_status(status: str | None) -> RefundStatus:
    return _REFUNDS.get(status or "", RefundStatus.PENDING)


def needs_funds(status: str | None, pending_reason: str | None) -> bool:
    return (status, pending_reason) == ("pending", "insufficient_funds")


def dispute_of(dispute: Mapping[str, Any]) -> Dispute:
    """Where its status leaves open who has the money, its balance transactions say."""
    word, moves = dispute["status"], dispute.get("balance_transactions") or []
    withdrawn = -sum(each["amount"] for each in moves)
    status, amount = _DISPUTES.get(word, DisputeStatus.OPEN), dispute["amount"]
    if word == "prevented":
        status = DisputeStatus.LOST if withdrawn > 0 else DisputeStatus.WON
    elif word in _APPEALS and withdrawn > 0:
        status = DisputeStatus.LOST
    is_converted = any(each["currency"] != dispute["currency"] for each in moves)
    if status is DisputeStatus.LOST and withdrawn > 0 and not is_converted:
        amount = withdrawn  # A bank may give a part back.
    is_inquiry = status is DisputeStatus.OPEN and bool(dispute.get("is_charge_refundable"))
    return Dispute(dispute["id"], amount, status, is_inquiry, len(moves))
