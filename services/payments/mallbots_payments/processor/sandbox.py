"""The cardholder's side of 3-D Secure in the card sandbox. With Stripe, its script does this."""

import httpx

from mallbots_chassis.refusal import Unavailable
from mallbots_payments.settings import PaymentsSettings


def is_in_use(settings: PaymentsSettings) -> bool:
    is_test_key = settings.stripe_key.get_secret_value().startswith("sk_test_")
    return is_test_key and httpx.URL(settings.stripe_url).host != "api.stripe.com"


def authenticate(settings: PaymentsSettings, intent_id: str, *, passed: bool) -> None:
    """A refusal means that it has been answered already, which the next read shows."""
    try:
        httpx.post(
            f"{settings.stripe_url.rstrip('/')}/sandbox/payment_intents/{intent_id}/authenticate",
            json={"passed": passed},
            headers={"Authorization": f"Bearer {settings.stripe_key.get_secret_value()}"},
            timeout=4,
        )
    except httpx.TransportError:
        raise Unavailable("The card sandbox did not answer.") from None
