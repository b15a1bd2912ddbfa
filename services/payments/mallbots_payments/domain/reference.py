"""One hold for one purpose, however often a customer asks, and under whatever keys."""

from dataclasses import dataclass

from mallbots_chassis.ids import id_of
from mallbots_payments.domain.payment import Payment, Status


@dataclass(frozen=True)
class Reference:
    """The latest hold that one customer has asked for under one name."""

    id: str
    payment_id: str

    @staticmethod
    def to(hold: Payment, name: str) -> "Reference":
        return Reference(id_of(f"{hold.customer_id}/{name}"), hold.id)


def serves_for(earlier: Payment, wanted: Payment) -> bool:
    """Whether `earlier` will do. Past half of its life, it might expire before it is taken."""
    half_life = (earlier.expires_at - earlier.created_at) / 2
    is_fresh = earlier.is_unused and wanted.created_at < earlier.created_at + half_life
    is_taken = earlier.status in (Status.CONFIRMED, Status.CAPTURED)
    return (is_fresh or is_taken) and _terms(earlier) == _terms(wanted)


def _terms(hold: Payment) -> tuple[int, str, str]:
    return hold.amount, hold.currency, hold.payment_method
