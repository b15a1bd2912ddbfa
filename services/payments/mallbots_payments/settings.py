from datetime import timedelta

from pydantic import PositiveInt, SecretStr

from mallbots_chassis.settings import Seconds, Settings

# Stripe's smallest charge in minor units, where it is not 50.
_MINIMUMS = {
    "AED": 200, "CZK": 1500, "DKK": 250, "GBP": 30, "HKD": 400, "HUF": 17500, "MXN": 1000,
    "MYR": 200, "NOK": 300, "PLN": 200, "RON": 200, "SEK": 300, "THB": 1000,
}  # fmt: skip


class PaymentsSettings(Settings):
    stripe_key: SecretStr
    stripe_url: str = "https://api.stripe.com"
    stripe_timeout: Seconds = timedelta(seconds=8)
    minimum_charge: PositiveInt | None = None
    unused_hold_ttl: Seconds = timedelta(minutes=30)
    pickup_window: Seconds = timedelta(days=3)

    @property
    def minimum(self) -> int:
        return self.minimum_charge or _MINIMUMS.get(self.currency, 50)
