"""Stripe's words for how things stand, in ours."""

from mallbots_payments.domain.payment import IntentStatus
from mallbots_payments.domain.statement import DisputeStatus, RefundStatus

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
    "prevented": DisputeStatus.WON,
}


def intent_status(status: str) -> IntentStatus:
    return _INTENTS.get(status, IntentStatus.PENDING)


def refund_status(status: str | None) -> RefundStatus:
    return _REFUNDS.get(status or "", RefundStatus.PENDING)


def dispute_status(status: str) -> DisputeStatus:
    return _DISPUTES.get(status, DisputeStatus.OPEN)
