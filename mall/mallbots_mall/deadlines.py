"""How long an order may wait. Several services each keep a part, within one card hold's life."""

from datetime import timedelta
from typing import Self

from pydantic import model_validator

from mallbots_chassis.settings import Environment, Seconds


class Deadlines(Environment):
    # How long the card processor keeps a hold.
    hold_lifetime: Seconds = timedelta(days=7)
    unused_hold_ttl: Seconds = timedelta(minutes=30)
    picking_deadline: Seconds = timedelta(days=2)
    pickup_window: Seconds = timedelta(days=3)

    @property
    def longest_wait(self) -> timedelta:
        """From an order to the start of its pickup window, if the oldest hold is to outlive it."""
        return self.hold_lifetime - self.unused_hold_ttl - self.pickup_window

    @model_validator(mode="after")
    def _a_hold_outlives_its_order(self) -> Self:
        if self.picking_deadline > self.longest_wait:
            raise ValueError(
                "MALLBOTS_UNUSED_HOLD_TTL, MALLBOTS_PICKING_DEADLINE and MALLBOTS_PICKUP_WINDOW "
                "add up to more than MALLBOTS_HOLD_LIFETIME, so an order could outlive its hold"
            )
        return self
