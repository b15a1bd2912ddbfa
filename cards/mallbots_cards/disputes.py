"""Stripe's rules for a chargeback. No I/O and no clock."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from mallbots_cards.domain import PaymentIntent, StripeObject, amount_within, new_id
from mallbots_cards.errors import InvalidRequest


class Dispute(StripeObject):
    object: Literal["dispute"] = "dispute"
    livemode: Literal[False] = False
    payment_intent: str
    charge: str
    amount: int
    currency: str
    reason: str = "fraudulent"
    status: Literal["needs_response", "won", "lost"] = "needs_response"
    is_charge_refundable: bool = False
    metadata: dict[str, str] = Field(default_factory=dict)

    def close(self, won: bool) -> Self:
        if self.status != "needs_response":
            raise InvalidRequest(f"{self.id} is already {self.status}.")
        return self._with(status="won" if won else "lost", is_charge_refundable=won)


def dispute_of(
    intent: PaymentIntent, asked: int | None, earlier: Sequence[Dispute], now: int
) -> Dispute:
    """Refunds do not count: a cardholder can dispute a charge that was refunded."""
    intent.require("disputed", "succeeded")
    left = intent.amount_received - sum(each.amount for each in earlier if each.status != "won")
    if left == 0:
        raise InvalidRequest(f"All of {intent.id} is already disputed.", code="charge_disputed")
    return Dispute(
        id=new_id("du"),
        created=now,
        payment_intent=intent.id,
        charge=f"ch_{intent.id.removeprefix('pi_')}",
        amount=amount_within(left, asked, "Dispute", "undisputed"),
        currency=intent.currency,
    )


def check_refundable(disputes: Sequence[Dispute]) -> None:
    for dispute in disputes:
        if not dispute.is_charge_refundable:
            raise InvalidRequest(
                f"Charge {dispute.charge} has been charged back; cannot issue a refund.",
                code="charge_disputed",
            )
