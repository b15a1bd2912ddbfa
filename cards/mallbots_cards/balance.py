"""Stripe's rules for the account's balance: fees, and when money settles. No I/O and no clock."""

from typing import Any, Literal, Self

from pydantic import BaseModel

from mallbots_cards.domain import StripeObject, new_id

DAY = 24 * 3600
SETTLEMENT_DAYS = 2
# Neither is given back, whether the charge is refunded or the dispute is won.
CHARGE_FEE_RATE, CHARGE_FEE_FIXED = 290, 30
DISPUTE_FEE = 1500

# Stripe's `type` for each `reporting_category`.
_TYPES = {
    "dispute": "adjustment",
    "dispute_reversal": "adjustment",
    "transfer_reversal": "transfer_refund",
    "fee": "stripe_fee",
}


class BalanceTransaction(StripeObject):
    object: Literal["balance_transaction"] = "balance_transaction"
    balance_type: Literal["payments"] = "payments"
    type: str
    reporting_category: str
    amount: int
    fee: int
    net: int
    currency: str
    available_on: int
    # It is stored whole, and shown by its id unless the caller expands it.
    source: dict[str, Any] | str | None

    def unexpanded(self) -> Self:
        return self._with(source=self.source["id"]) if isinstance(self.source, dict) else self


class Money(BaseModel):
    amount: int
    currency: str


class Balance(BaseModel):
    object: Literal["balance"] = "balance"
    livemode: Literal[False] = False
    available: list[Money]
    pending: list[Money]


def transaction(
    category: str, amount: int, currency: str, now: int, source: BaseModel | None, fee: int = 0
) -> BalanceTransaction:
    """A charge settles as a later day begins, in UTC. All else counts at once."""
    return BalanceTransaction(
        id=new_id("txn"),
        created=now,
        type=_TYPES.get(category, category),
        reporting_category=category,
        amount=amount,
        fee=fee,
        net=amount - fee,
        currency=currency,
        available_on=(now // DAY + SETTLEMENT_DAYS) * DAY if category == "charge" else now,
        source=source and source.model_dump(),
    )


def fee_for_charge(amount: int) -> int:
    return (amount * CHARGE_FEE_RATE + 5_000) // 10_000 + CHARGE_FEE_FIXED
