"""Stripe Connect's separate transfers: money from the platform's balance to a connected account."""

from typing import Literal

from mallbots_cards.domain import StripeObject
from mallbots_cards.errors import InvalidRequest


class Transfer(StripeObject):
    object: Literal["transfer"] = "transfer"
    amount: int
    amount_reversed: int = 0
    currency: str
    destination: str
    transfer_group: str | None
    metadata: dict[str, str]

    def check(self, available: int) -> None:
        """Every account whose id looks like one exists, unless the id ends in `_missing`."""
        if not self.destination.startswith("acct_") or self.destination.endswith("_missing"):
            message = f"No such destination: '{self.destination}'"
            raise InvalidRequest(message, code="resource_missing", param="destination")
        if self.amount > available:
            message = "The account's available balance is too small for this transfer."
            raise InvalidRequest(message, code="balance_insufficient")
