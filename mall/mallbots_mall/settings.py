"""The settings that several of the mall's services read."""

from typing import Annotated, Self

from pydantic import Field, PositiveInt, model_validator

from mallbots_chassis.settings import Allowance, DatabaseSettings, Environment, Settings
from mallbots_mall.currencies import minimum_in

Currency = Annotated[str, Field(pattern="^[A-Z]{3}$")]


class MallSettings(Settings):
    """What every service of the mall reads."""

    currency: Currency = "USD"
    reply_topics: frozenset[str] = frozenset({"mallbots.cosec.replies"})


class MigrationSettings(DatabaseSettings):
    # With no default, since a job that was given only the database must not record USD.
    currency: Currency | None = None


class Weighing(Environment):
    # How much more than an ordered weight the customer may pay for, in basis points.
    weight_tolerance: int = Field(1000, ge=0, le=10_000)


class Charging(MallSettings):
    """For the services that must know the smallest amount that a card can be charged."""

    minimum_charge: PositiveInt | None = None

    @property
    def minimum(self) -> int:
        return self.minimum_charge or minimum_in(self.currency)


class TakingOrders(Charging, Weighing):
    """For the services that accept an order from a customer."""

    stores_url: str
    least_order: PositiveInt | None = None
    # With no card behind it, an order takes a place in a slot at no risk to its customer.
    free_orders_per_day: Allowance = 3

    @property
    def least_total(self) -> int:
        return self.least_order or self.minimum

    @model_validator(mode="after")
    def _least_order_can_be_charged(self) -> Self:
        if self.least_total < self.minimum:
            raise ValueError(
                f"MALLBOTS_LEAST_ORDER is {self.least_total}, which is under the card processor's "
                f"minimum charge of {self.minimum}, so such an order would be given away"
            )
        return self
