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


class StripeObject(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    created: int

    def _with(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Refund(StripeObject):
    object: Literal["refund"] = "refund"
    payment_intent: str
    amount: int
    currency: str
    status: Literal["pending", "succeeded", "failed", "canceled"] = "succeeded"
    failure_reason: str | None = None
    reason: str | None
    metadata: dict[str, str]

    def settle(self, succeeded: bool) -> Self:
        """A bank can send a refund back even after it has succeeded."""
        if self.status == "failed":
            raise InvalidRequest(f"{self.id} has already failed.")
        if self.status == "canceled":
            raise InvalidRequest(f"{self.id} has been canceled.")
        if succeeded:
            return self._with(status="succeeded")
        return self._with(status="failed", failure_reason="expired_or_canceled_card")

    def cancel(self) -> Self:
        if self.status != "pending":
            raise InvalidRequest(f"{self.id} has a status of {self.status} and cannot be canceled.")
        return self._with(status="canceled", failure_reason="merchant_request")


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
    # Stripe shows this on the intent's charge, an object that the sandbox does not have.
    capture_before: int | None = None

    def attach(self, payment_method: str) -> Self:
        if payment_method not in list(Card):
            raise InvalidRequest(
                f"No such PaymentMethod: '{payment_method}'",
                code="resource_missing",
                param="payment_method",
            )
        return self._with(status="requires_confirmation", payment_method=payment_method)

    def with_metadata(self, changes: dict[str, str] | Literal[""]) -> Self:
        """An empty value unsets its key, and an empty string unsets them all."""
        merged = {} if changes == "" else self.metadata | changes
        metadata = {key: value for key, value in merged.items() if value}
        if len(metadata) > METADATA_KEYS:
            raise InvalidRequest(f"Metadata has at most {METADATA_KEYS} keys.", param="metadata")
        return self._with(metadata=metadata)

    def confirm(self, payment_method: str | None, now: int) -> Self:
        self.require("confirmed", *UNCONFIRMED)
        card = payment_method or self.payment_method
        if card is None:
            raise self._unexpected_state("confirmed without a payment method")
        attempt = self.attach(card)._with(last_payment_error=None)
        if card == Card.DECLINING:
            return attempt._fail(DECLINED)
        if card == Card.CHALLENGING:
            return attempt._with(status="requires_action", next_action={"type": "use_stripe_sdk"})
        return attempt._hold(now)

    def authenticate(self, passed: bool, now: int) -> Self:
        self.require("authenticated", "requires_action")
        return self._hold(now) if passed else self._fail(NOT_AUTHENTICATED)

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

    def _hold(self, now: int) -> Self:
        return self._with(
            status="requires_capture",
            amount_capturable=self.amount,
            capture_before=now + HOLD_SECONDS,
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
