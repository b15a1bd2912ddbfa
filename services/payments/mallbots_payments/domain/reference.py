"""One hold for one purpose, however often a customer asks, and under whatever keys."""

from dataclasses import dataclass

from mallbots_chassis.ids import id_of
from mallbots_chassis.refusal import Refusal
from mallbots_payments.domain.payment import Payment, Status

# Stripe's test cards serve any number of times. A card that somebody has entered serves once.
_TEST_CARD = "pm_card_"


class CardUsed(Refusal):
    """That `payment_method` holds a smaller amount, and serves only once. Make a new one."""

    code = "card_used"


@dataclass(frozen=True)
class Reference:
    """The latest hold that one customer has asked for under one name."""

    id: str
    payment_id: str

    @staticmethod
    def to(hold: Payment, name: str) -> "Reference":
        return Reference(id_of(f"{hold.customer_id}/{name}"), hold.id)


def serves_for(earlier: Payment, wanted: Payment) -> bool:
    """Whether `earlier` will do. If it will not, `wanted` can take its place."""
    if (earlier.payment_method, earlier.currency) != (wanted.payment_method, wanted.currency):
        return False
    if earlier.amount == wanted.amount:
        return earlier.is_unused or earlier.status in (Status.CONFIRMED, Status.CAPTURED)
    if not earlier.is_unused or wanted.payment_method.startswith(_TEST_CARD):
        return False
    if earlier.amount < wanted.amount:
        raise CardUsed("The amount has risen. Enter the card again.", payment_id=earlier.id)
    return True
