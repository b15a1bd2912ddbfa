"""Stripe's events. One is only a hint to read the processor, so repeats and disorder do no harm."""

from datetime import datetime
from typing import Any

from pydantic import AliasPath, BaseModel, Field

from mallbots_payments.domain.payment import Owed, Payment, Status
from mallbots_payments.domain.statement import progress_of_refund
from mallbots_payments.processor.statuses import dispute_of, needs_funds, refund_status

# What the sweep asks for, and what a webhook endpoint should be sent.
TYPES = [
    "payment_intent.amount_capturable_updated",
    "payment_intent.canceled",
    "payment_intent.payment_failed",
    "payment_intent.succeeded",
    "refund.created",
    "refund.failed",
    "refund.updated",
    "charge.dispute.created",
    "charge.dispute.updated",
    "charge.dispute.funds_withdrawn",
    "charge.dispute.funds_reinstated",
    "charge.dispute.closed",
]

_OBJECT = ("data", "object")


class StripeEvent(BaseModel):
    """Enough of an event to find its hold, and to see whether reading it could tell us anything."""

    id: str = ""
    created: datetime | None = None
    thing: dict[str, Any] = Field({}, validation_alias=AliasPath(*_OBJECT), repr=False)
    kind: str = Field("", validation_alias=AliasPath(*_OBJECT, "object"))
    object_id: str | None = Field(None, validation_alias=AliasPath(*_OBJECT, "id"))
    status: str | None = Field(None, validation_alias=AliasPath(*_OBJECT, "status"))
    captured: int | None = Field(None, validation_alias=AliasPath(*_OBJECT, "amount_received"))
    parent_id: str | None = Field(None, validation_alias=AliasPath(*_OBJECT, "payment_intent"))
    # Ours, unless someone has edited the metadata. So they only stand in for a missing intent id.
    payment_id: str = Field("", validation_alias=AliasPath(*_OBJECT, "metadata", "payment_id"))
    refund_id: str = Field("", validation_alias=AliasPath(*_OBJECT, "metadata", "refund_id"))

    @property
    def intent_id(self) -> str | None:
        return self.object_id if self.kind == "payment_intent" else self.parent_id

    def is_news_to(self, hold: Payment) -> bool:
        """Most events echo our own calls, and Stripe limits how much an account may read."""
        money = hold.money
        match self.kind, self.status:
            case "payment_intent", "succeeded":
                expected = hold.to_capture if hold.owed is Owed.CAPTURE else money.captured
                return self.captured != expected
            case "payment_intent", "canceled":
                return hold.status not in (Status.RELEASED, Status.DECLINED)
            case "payment_intent", "requires_capture":
                return hold.status in (Status.REQUIRES_ACTION, Status.DECLINED)
            case "payment_intent", str():
                return hold.status is Status.REQUIRES_ACTION
            case "refund", str(status):
                told = progress_of_refund(
                    refund_status(status),
                    needs_funds=needs_funds(status, self.thing.get("pending_reason")),
                )
                return not any(x.id == self.object_id and x.progress >= told for x in money.refunds)
            case "dispute", str():
                told = dispute_of(self.thing).progress
                return not any(
                    x.id == self.object_id and x.progress >= told for x in money.disputes
                )
            case _:
                return True
