"""Whether real cards can be charged. Its questions to the processor only read."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial

import stripe

from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.doctor.checkup import Check, OutsideCheck
from mallbots_mall.doctor.findings import Finding, advice, blocks
from mallbots_mall.doctor.installation import CARD_SANDBOX, TEST_SECRET_KEY
from mallbots_payments.latest_holds import latest_refusals, shortest_life
from mallbots_payments.processor import sandbox
from mallbots_payments.processor.client import Processor
from mallbots_payments.processor.priority_lanes import ProcessorFailed
from mallbots_payments.settings import PaymentsSettings

_TIMEOUT, _SLACK = timedelta(seconds=3), timedelta(hours=1)
_USE_A_LIVE_KEY = "Set stripe.existingSecret to a Secret whose `key` is your live secret key."
_UNREACHABLE = blocks(
    "processor_unreachable",
    "The card processor does not answer, or answers with an error.",
    remedy="See that the payments pods can reach it, and that it has no outage.",
)
_UNTRIMMED = blocks(
    "secret_key_malformed",
    "The secret key has a line break or a space at one end.",
    remedy="Make the Secret of stripe.existingSecret again without it, and restart payments.",
)


def checks(
    settings: PaymentsSettings, clock: Callable[[], datetime], mall_id: Callable[[], str]
) -> list[Check]:
    impatient = Processor(settings.model_copy(update={"stripe_timeout": _TIMEOUT}), clock, mall_id)
    key = settings.stripe_key.get_secret_value()
    # As from `kubectl create secret --from-file`. It cannot be sent, which looks like an outage.
    if key != key.strip():
        return [lambda _: [*_check_settings(settings), _UNTRIMMED]]
    return [
        lambda _: _check_settings(settings),
        partial(_check_the_latest_holds, settings),
        OutsideCheck(partial(_ask, impatient, settings.currency), if_silent=_UNREACHABLE),
    ]


def _check_settings(settings: PaymentsSettings) -> Iterator[Finding]:
    if sandbox.is_in_use(settings):
        problem = "Cards go to the sandbox, which moves no money."
        yield blocks(CARD_SANDBOX, problem, remedy=_USE_A_LIVE_KEY)
    elif settings.stripe_key.get_secret_value().startswith(("sk_test_", "rk_test_")):
        problem = "The secret key is a test key, so no money moves."
        yield blocks(TEST_SECRET_KEY, problem, remedy=_USE_A_LIVE_KEY)
    if not settings.stripe_webhook_secret:
        yield advice(
            "no_webhook_secret",
            "There is no webhook secret, so disputes and changes made at Stripe are seen late.",
            remedy="At Stripe, add a webhook to /api/v1/payments/webhook, and put its secret in "
            "stripe.existingSecret as `webhookSecret`. See docs/payments.md#webhooks.",
        )


def _check_the_latest_holds(settings: PaymentsSettings, tx: Transaction) -> Iterator[Finding]:
    if refused := latest_refusals(tx):
        yield advice(
            "holds_refused",
            f"The card processor refused to try the latest card: {refused[0].failure}",
            remedy="See that stripe.publishableKey and the secret key are of one account and one "
            "mode. See docs/runbook.md#holds-refused.",
        )
    if (life := shortest_life(tx)) and life < settings.hold_lifetime - _SLACK:
        yield advice(
            "short_holds",
            f"A card was held for only {life // _SLACK} hours, so its order has less time.",
            remedy="If that is usual, lower MALLBOTS_HOLD_LIFETIME. See "
            "docs/payments.md#how-long-a-hold-lasts.",
        )


def _ask(processor: Processor, currency: str) -> list[Finding]:
    try:
        return _try_the_key(processor) or list(_check_the_account(processor, currency))
    except Unavailable as failure:
        if isinstance(failure, ProcessorFailed) and failure.is_forbidden:
            problem = "The secret key may not read the account or its balance, so no store is paid."
            remedy = "Give it the rights in docs/payments.md#the-stripe-account."
            return [advice("secret_key_restricted", problem, remedy=remedy)]
        problem = f"The account's settings could not be checked. {failure}"
        return [advice("account_not_checked", problem, remedy="Ask again in a minute.")]


def _check_the_account(processor: Processor, currency: str) -> Iterator[Finding]:
    account = processor.balances.own_account()
    if not account.takes_charges:
        problem = "The Stripe account may not take payments."
        remedy = "Finish its activation in Stripe's dashboard."
        yield blocks("account_not_activated", problem, remedy=remedy)
    if account.is_swept:
        yield advice(
            "balance_swept",
            "Stripe pays the balance to the mall's bank, so transfers and refunds wait for funds.",
            remedy="In Stripe's dashboard, set the payout schedule to manual. See "
            "docs/payments.md#the-stripe-account.",
        )
    funds = processor.balances.funds(currency)
    if account.currency != currency and not (funds.available or funds.pending):
        yield advice(
            "other_settlement_currency",
            f"The Stripe account settles in {account.currency}. Sales that it converts cannot be "
            "reconciled, or transferred to stores.",
            remedy=f"In Stripe's dashboard, add {currency} as a settlement currency.",
        )
    elif funds.available <= 0:
        yield advice(
            "no_funds_available",
            "None of the balance at Stripe is available, so a refund would wait.",
            remedy="Add funds in Stripe's dashboard, and leave enough there for a day's refunds.",
        )


def _try_the_key(processor: Processor) -> list[Finding]:
    """Stripe's own words are left out, because they quote a part of the key."""
    try:
        processor.try_the_key()
    except stripe.RateLimitError:
        pass  # Stripe limits an account, so it knew the key.
    except (stripe.AuthenticationError, stripe.PermissionError):
        problem = "The card processor refuses the secret key, or does not let it read payments."
        remedy = f"{_USE_A_LIVE_KEY} Then restart payments."
        return [blocks("secret_key_refused", problem, remedy=remedy)]
    except stripe.StripeError:
        return [_UNREACHABLE]
    return []
