"""What people do on Stripe's own pages, done in the card sandbox: 3-D Secure and onboarding."""

import httpx

from mallbots_chassis.refusal import Unavailable
from mallbots_payments.settings import PaymentsSettings


def is_in_use(settings: PaymentsSettings) -> bool:
    is_test_key = settings.stripe_key.get_secret_value().startswith("sk_test_")
    return is_test_key and httpx.URL(settings.stripe_url).host != "api.stripe.com"


def authenticate(settings: PaymentsSettings, intent_id: str, *, passed: bool) -> None:
    """A refusal means that it has been answered already, which the next read shows."""
    _post(settings, f"payment_intents/{intent_id}/authenticate", {"passed": passed})


def finish_onboarding(settings: PaymentsSettings, account: str) -> None:
    _post(settings, f"accounts/{account}", {"stage": "ready"})


def _post(settings: PaymentsSettings, path: str, body: dict[str, object]) -> None:
    try:
        httpx.post(
            f"{settings.stripe_url.rstrip('/')}/sandbox/{path}",
            json=body,
            headers={"Authorization": f"Bearer {settings.stripe_key.get_secret_value()}"},
            timeout=4,
        )
    except httpx.TransportError:
        raise Unavailable("The card sandbox did not answer.") from None
