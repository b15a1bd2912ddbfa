"""Stripe's rules for an inquiry and a chargeback. No I/O and no clock."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from mallbots_cards.balance import BalanceTransaction
from mallbots_cards.domain import PaymentIntent, StripeObject, amount_within, new_id
from mallbots_cards.errors import InvalidRequest

FirstStatus = Literal["warning_needs_response", "needs_response", "prevented"]
Status = Literal[
    FirstStatus,
    "warning_under_review",
    "warning_closed",
    "under_review",
    "appeal_needs_response",
    "appeal_under_review",
    "won",
    "lost",
]
CLOSED = ("warning_closed", "prevented", "won", "lost")
_NEXT: dict[Status, tuple[Status, ...]] = {
    "warning_needs_response": ("warning_under_review", "warning_closed", "needs_response"),
    "warning_under_review": ("warning_closed", "needs_response"),
    "needs_response": ("under_review", "won", "lost"),
    "under_review": ("won", "lost"),
    "lost": ("appeal_needs_response", "won"),
    "appeal_needs_response": ("appeal_under_review", "lost"),
    "appeal_under_review": ("won", "lost"),
}


class Dispute(StripeObject):
    object: Literal["dispute"] = "dispute"
    livemode: Literal[False] = False
    payment_intent: str
    charge: str
    amount: int
    currency: str
    reason: str = "fraudulent"
    status: Status = "needs_response"
    is_charge_refundable: bool = False
    balance_transactions: tuple[BalanceTransaction, ...] = ()
    metadata: dict[str, str] = Field(default_factory=dict)

    @property
    def is_inquiry(self) -> bool:
        return self.status.startswith("warning_")

    @property
    def to_withdraw(self) -> int:
        """What the balance has yet to lose for it. It is negative when money is to come back."""
        due = 0 if self.is_charge_refundable else self.amount
        return due + sum(each.amount for each in self.balance_transactions)

    def move(self, status: Status) -> Self:
        if status not in _NEXT.get(self.status, ()):
            raise InvalidRequest(f"{self.id} is {self.status}, and cannot become {status}.")
        is_refundable = status.startswith("warning_") or status == "won"
        return self._with(status=status, is_charge_refundable=is_refundable)

    def close(self, won: bool) -> Self:
        if self.status in CLOSED:
            raise InvalidRequest(f"{self.id} is already {self.status}.")
        return self.move(("warning_closed" if self.is_inquiry else "won") if won else "lost")

    def with_transaction(self, moved: BalanceTransaction) -> Self:
        return self._with(balance_transactions=(*self.balance_transactions, moved.unexpanded()))


def dispute_of(
    intent: PaymentIntent,
    earlier: Sequence[Dispute],
    now: int,
    asked: int | None = None,
    status: FirstStatus = "needs_response",
    *,
    is_refunded: bool = False,
) -> Dispute:
    """Refunds do not count: a cardholder can dispute a charge that was refunded.

    A dispute may be `prevented` by blocking it, or by refunding the cardholder.
    """
    intent.require("disputed", "succeeded")
    standing = (e for e in earlier if not (e.status in CLOSED and e.is_charge_refundable))
    left = intent.amount_received - sum(each.amount for each in standing)
    if left == 0:
        raise InvalidRequest(f"All of {intent.id} is already disputed.", code="charge_disputed")
    takes_money = status == "needs_response" or (status == "prevented" and is_refunded)
    return Dispute(
        id=new_id("du"),
        created=now,
        payment_intent=intent.id,
        charge=intent.charge.id,
        amount=amount_within(left, asked, "Dispute", "undisputed"),
        currency=intent.currency,
        status=status,
        is_charge_refundable=not takes_money,
    )


def check_refundable(disputes: Sequence[Dispute]) -> None:
    for dispute in disputes:
        if not dispute.is_charge_refundable:
            raise InvalidRequest(
                f"Charge {dispute.charge} has been charged back; cannot issue a refund.",
                code="charge_disputed",
            )
