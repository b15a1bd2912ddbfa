"""Stripe's events. One is only a hint to read the processor, so repeats and disorder do no harm."""

from functools import partial
from typing import Annotated

import stripe
from fastapi import Header, Request
from pydantic import SecretStr, ValidationError

from mallbots_chassis.http.limits.admission import Admission
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Router
from mallbots_chassis.refusal import Invalid, Refusal
from mallbots_chassis.wiring import Wiring
from mallbots_payments.calls.holds import HoldCalls
from mallbots_payments.processor.events import StripeEvent
from mallbots_payments.settings import PaymentsSettings

router = Router("payments")


class BadSignature(Refusal):
    """Stripe-Signature does not show that Stripe sent this body in the last five minutes."""

    code = "bad_signature"
    status = 400


# Async, for the raw body. That also means no Idempotency-Key, which needs a caller to belong to.
@router.post("/payments/webhook", status_code=204, responses=refuses(BadSignature))
async def hear_from_stripe(
    request: Request, stripe_signature: Annotated[str, Header()] = ""
) -> None:
    """For Stripe alone. If the processor cannot be read, a 503 makes it send the event again."""
    wiring: Wiring = request.app.state.wiring
    body = await request.body()
    _verify(body, stripe_signature, wiring[PaymentsSettings].stripe_webhook_secret)
    try:
        event = StripeEvent.model_validate_json(body)
    except ValidationError:
        raise Invalid(("body", "this is not a Stripe event")) from None
    await wiring[Admission].run(partial(wiring[HoldCalls].follow_events, [event]))


def _verify(body: bytes, signature: str, secret: SecretStr | None) -> None:
    if secret is None:
        raise BadSignature("MALLBOTS_STRIPE_WEBHOOK_SECRET is not set, so no event is accepted.")
    # The SDK's own message can quote the end of the secret.
    refusal = BadSignature("Stripe-Signature is missing, too old, or not for this body.")
    if not signature.isascii():
        raise refusal
    try:
        stripe.WebhookSignature.verify_header(
            body, signature, secret.get_secret_value(), stripe.Webhook.DEFAULT_TOLERANCE
        )
    except (stripe.SignatureVerificationError, UnicodeDecodeError):
        raise refusal from None
