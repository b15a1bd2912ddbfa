"""Stripe's rules for a card hold, its capture and its refunds. No I/O and no clock."""

from enum import StrEnum
from secrets import token_hex
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

from mallbots_cards.errors import InvalidRequest

HOLD_SECONDS = 7 * 24 * 3600
MINIMUM_AMOUNTS = {"usd": 50, "eur": 50, "gbp": 30, "jpy": 50}
MAXIMUM_AMOUNT = 99_999_999
METADATA_KEYS = 50

DECLINED = {
    "type": "card_error",
    "code": "card_declined",
    "decline_code": "generic_decline",
    "message": "Your card was declined.",
}
NOT_AUTHENTICATED = {
    "type": "invalid_request_error",
    "code": "payment_intent_authentication_failure",
    "message": "The provided PaymentMethod has failed authentication.",
}

Status = Literal[
    "requires_payment_method",
    "requires_confirmation",
    "requires_action",
    "requires_capture",
    "succeeded",
    "canceled",
]
UNCONFIRMED: tuple[Status, ...] = (
    "requires_payment_method",
    "requires_confirmation",
    "requires_action",
)


class Card(StrEnum):
    """The test cards, by what each does."""

    APPROVING = "pm_card_visa"
    DECLINING = "pm_card_visa_chargeDeclined"
    CHALLENGING = "pm_card_threeDSecure2Required"
    SLOW_REFUND = "pm_card_pendingRefund"
    RETURNED_REFUND = "pm_card_refundFail"
    DISPUTING = "pm_card_createDispute"
    INQUIRING = "pm_card_createDisputeInquiry"
    SETTLED_AT_ONCE = "pm_card_bypassPending"


class StripeObject(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    created: int

    def _with(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class PaymentMethod(StripeObject):
    """A test card's name serves any number of times. One that Stripe.js makes serves once."""

    card: Card
    hold_seconds: int = HOLD_SECONDS
    used_by: str | None = None

    def must_be_unused(self) -> None:
        if self.used_by:
            raise InvalidRequest(
                "This PaymentMethod was previously used without being attached to a Customer, "
                "and may not be used again.",
                param="payment_method",
            )


class Charge(StripeObject):
    object: Literal["charge"] = "charge"
    payment_intent: str
    metadata: dict[str, str]
    payment_method_details: dict[str, Any]


class Refund(StripeObject):
    object: Literal["refund"] = "refund"
    payment_intent: str
    amount: int
    currency: str
    status: Literal["pending", "succeeded", "failed", "canceled"] = "succeeded"
    pending_reason: Literal["insufficient_funds", "processing"] | None = None
    failure_reason: str | None = None
    reason: str | None
    metadata: dict[str, str]

    @property
    def taken(self) -> int:
        """What it has taken from the balance."""
        has_ended = self.status in ("failed", "canceled")
        return 0 if has_ended or self.pending_reason == "insufficient_funds" else self.amount

    def fund(self, *, is_slow: bool) -> Self:
        return self._with(pending_reason="processing") if is_slow else self.settle(True)

    def settle(self, succeeded: bool) -> Self:
        """A bank can send a refund back even after it has succeeded."""
        if self.status == "failed":
            raise InvalidRequest(f"{self.id} has already failed.")
        if self.status == "canceled":
            raise InvalidRequest(f"{self.id} has been canceled.")
        ended = self._with(pending_reason=None)
        if succeeded:
            return ended._with(status="succeeded")
        return ended._with(status="failed", failure_reason="expired_or_canceled_card")

    def cancel(self) -> Self:
        if self.status != "pending":
            raise InvalidRequest(f"{self.id} has a status of {self.status} and cannot be canceled.")
        return self._with(status="canceled", pending_reason=None, failure_reason="merchant_request")


class PaymentIntent(StripeObject):
    object: Literal["payment_intent"] = "payment_intent"
    livemode: Literal[False] = False
    client_secret: str
    amount: int
    currency: str
    capture_method: Literal["manual"]
    allowed_payment_method_types: list[str] | None
    description: str | None
    metadata: dict[str, str]
    status: Status = "requires_payment_method"
    payment_method: str | None = None
    next_action: dict[str, str] | None = None
    last_payment_error: dict[str, str] | None = None
    amount_capturable: int = 0
    amount_received: int = 0
    canceled_at: int | None = None
    cancellation_reason: str | None = None
    latest_charge: Charge | str | None = None
    # Stripe shows this only on the intent's charge.
    capture_before: int | None = None

    @property
    def charge(self) -> Charge:
        return Charge(
            id=f"ch_{self.id.removeprefix('pi_')}",
            created=self.created,
            payment_intent=self.id,
            metadata=self.metadata,
            payment_method_details={
                "type": "card",
                "card": {"capture_before": self.capture_before},
            },
        )

    def expanded(self) -> Self:
        return self._with(latest_charge=self.charge) if self.capture_before else self

    def attach(self, method: PaymentMethod) -> Self:
        method.must_be_unused()
        return self._with(status="requires_confirmation", payment_method=method.id)

    def with_metadata(self, changes: dict[str, str] | Literal[""]) -> Self:
        """An empty value unsets its key, and an empty string unsets them all."""
        merged = {} if changes == "" else self.metadata | changes
        metadata = {key: value for key, value in merged.items() if value}
        if len(metadata) > METADATA_KEYS:
            raise InvalidRequest(f"Metadata has at most {METADATA_KEYS} keys.", param="metadata")
        return self._with(metadata=metadata)

    def method_to_confirm(self, named: str | None) -> str:
        self.require("confirmed", *UNCONFIRMED)
        if (method_id := named or self.payment_method) is None:
            raise self._unexpected_state("confirmed without a payment method")
        return method_id

    def confirm(self, method: PaymentMethod, now: int, *, use_stripe_sdk: bool) -> Self:
        attempt = self.attach(method)._with(last_payment_error=None)
        if method.card is Card.DECLINING:
            return attempt._fail(DECLINED)
        if method.card is Card.CHALLENGING:
            action = "use_stripe_sdk" if use_stripe_sdk else "redirect_to_url"
            return attempt._with(status="requires_action", next_action={"type": action})
        return attempt._hold(now + method.hold_seconds)

    def authenticate(self, passed: bool, capture_before: int) -> Self:
        return self._hold(capture_before) if passed else self._fail(NOT_AUTHENTICATED)

    def capture(self, amount: int | None) -> Self:
        self.require("captured", "requires_capture")
        if amount is None:
            amount = self.amount_capturable
        check_amount(amount, self.currency, "amount_to_capture", self.amount_capturable)
        return self._with(status="succeeded", amount_received=amount, amount_capturable=0)

    def cancel(self, reason: str | None, now: int) -> Self:
        self.require("canceled", *UNCONFIRMED, "requires_capture")
        return self._with(
            status="canceled",
            canceled_at=now,
            cancellation_reason=reason,
            amount_capturable=0,
            next_action=None,
        )

    def lapse(self, now: int) -> Self:
        self.require("lapsed", "requires_capture")
        return self.cancel("automatic", now)

    def as_of(self, now: int) -> Self:
        """A hold lapses when it is read, so no timer has to survive a restart."""
        if self.status == "requires_capture" and self.capture_before and self.capture_before <= now:
            return self.lapse(self.capture_before)
        return self

    def amount_to_refund(self, asked: int | None, refunded: int) -> int:
        self.require("refunded", "succeeded")
        left = self.amount_received - refunded
        if left == 0:
            raise InvalidRequest(
                f"{self.id} has already been refunded.", code="charge_already_refunded"
            )
        return amount_within(left, asked, "Refund", "unrefunded")

    def _hold(self, capture_before: int) -> Self:
        return self._with(
            status="requires_capture",
            amount_capturable=self.amount,
            capture_before=capture_before,
            latest_charge=self.charge.id,
            next_action=None,
        )

    def _fail(self, error: dict[str, str]) -> Self:
        return self._with(
            status="requires_payment_method",
            payment_method=None,
            last_payment_error=error,
            next_action=None,
        )

    def require(self, to_be: str, *statuses: Status) -> None:
        if self.status not in statuses:
            raise self._unexpected_state(to_be)

    def _unexpected_state(self, to_be: str) -> InvalidRequest:
        return InvalidRequest(
            f"This PaymentIntent has a status of {self.status} and cannot be {to_be}.",
            code="payment_intent_unexpected_state",
            payment_intent=self.model_dump(),
        )


def new_id(prefix: str) -> str:
    return f"{prefix}_{token_hex(12)}"


def amount_within(left: int, asked: int | None, noun: str, adjective: str) -> int:
    """The amount that was asked for or, with none, all that is left."""
    if asked is not None and asked > left:
        message = f"{noun} amount ({asked}) is greater than the {adjective} amount ({left})."
        raise InvalidRequest(message, code="amount_too_large", param="amount")
    return left if asked is None else asked


def check_amount(amount: int, currency: str, param: str, maximum: int = MAXIMUM_AMOUNT) -> None:
    minimum = MINIMUM_AMOUNTS.get(currency, 1)
    if amount < minimum:
        raise InvalidRequest(
            f"{param} must be at least {minimum} in minor units of {currency}.",
            code="amount_too_small",
            param=param,
        )
    if amount > maximum:
        raise InvalidRequest(
            f"{param} must be at most {maximum} in minor units of {currency}.",
            code="amount_too_large",
            param=param,
        )
