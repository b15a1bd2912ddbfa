from datetime import timedelta

from pydantic import PositiveInt, SecretStr, field_validator

from mallbots_chassis.settings import Seconds, Settings
from mallbots_payments.currencies import chargeable, minimum_in


class PaymentsSettings(Settings):
    stripe_key: SecretStr
    stripe_webhook_secret: SecretStr | None = None
    stripe_url: str = "https://api.stripe.com"
    stripe_timeout: Seconds = timedelta(seconds=8)
    minimum_charge: PositiveInt | None = None
    unused_hold_ttl: Seconds = timedelta(minutes=30)
    pickup_window: Seconds = timedelta(days=3)

    @field_validator("currency")
    @classmethod
    def _is_chargeable(cls, currency: str) -> str:
        return chargeable(currency)

    @property
    def minimum(self) -> int:
        return self.minimum_charge or minimum_in(self.currency)
