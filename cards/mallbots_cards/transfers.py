"""Stripe Connect's separate transfers: money from the platform's balance to a connected account."""

from typing import Literal, Self

from mallbots_cards.domain import StripeObject, amount_within
from mallbots_cards.errors import InvalidRequest


class Transfer(StripeObject):
    object: Literal["transfer"] = "transfer"
    amount: int
    amount_reversed: int = 0
    currency: str
    destination: str
    transfer_group: str | None
    metadata: dict[str, str]

    def amount_to_reverse(self, asked: int | None) -> int:
        if self.amount_reversed == self.amount:
            raise InvalidRequest(f"{self.id} has already been reversed.")
        return amount_within(self.amount - self.amount_reversed, asked, "Reversal", "unreversed")

    def reversed_by(self, amount: int) -> Self:
        return self._with(amount_reversed=self.amount_reversed + amount)


class Reversal(StripeObject):
    object: Literal["transfer_reversal"] = "transfer_reversal"
    amount: int
    currency: str
    transfer: str
