"""A store's own account at Stripe, which its owner sets up through payments."""

from pydantic import BaseModel

from mallbots_mall.api.calls import Call


class StripeAccount(BaseModel):
    account: str | None
    # none, unfinished, under_review, ready or unknown
    status: str
    may_set_up: bool
    pays_its_bank: bool


class OnboardingLink(BaseModel):
    url: str


def stripe_account(store_id: str) -> Call[StripeAccount]:
    return Call(StripeAccount, "payments", "GET /payments/stores/{}/account", store_id)


def begin_onboarding(store_id: str, return_url: str) -> Call[OnboardingLink]:
    request = "POST /payments/stores/{}/account/onboarding"
    return Call(OnboardingLink, "payments", request, store_id, json={"return_url": return_url})


def finish_sandbox_onboarding(store_id: str) -> Call[None]:
    return Call(None, "payments", "POST /payments/stores/{}/account/sandbox-onboarding", store_id)
