from datetime import timedelta

from pydantic import PositiveFloat, SecretStr, field_validator

from mallbots_chassis.http.limits.quotas import MINUTE, Quota
from mallbots_chassis.settings import Allowance, Seconds
from mallbots_mall.currencies import chargeable
from mallbots_mall.deadlines import Deadlines
from mallbots_mall.settings import Charging


class PaymentsSettings(Charging, Deadlines):
    stripe_key: SecretStr
    stripe_webhook_secret: SecretStr | None = None
    stripe_url: str = "https://api.stripe.com"
    stripe_timeout: Seconds = timedelta(seconds=8)
    # Calls a second, for each replica, that nobody is waiting for.
    stripe_background_rate: PositiveFloat = 10
    stripe_sweep_interval: Seconds = timedelta(minutes=10)
    # Only for the routes with which an owner sets up a store's account.
    stores_url: str | None = None
    holds_per_minute: Allowance = 120
    declines_per_hour: Allowance = 20

    @field_validator("currency")
    @classmethod
    def _is_chargeable(cls, currency: str) -> str:
        return chargeable(currency)

    @property
    def hold_quota(self) -> Quota:
        return Quota("requests for a card hold", self.holds_per_minute, MINUTE)

    @property
    def account_quota(self) -> Quota:
        """The processor limits our reads."""
        return Quota("requests about a store's account", self.holds_per_minute, MINUTE)

    @property
    def decline_quota(self) -> Quota:
        """Each attempt counts until its card is approved."""
        return Quota("declined cards", self.declines_per_hour, timedelta(hours=1))
