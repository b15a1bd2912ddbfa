"""How much of a paid invoice the cardholder's bank has taken back, or may take."""

from dataclasses import dataclass

from mallbots_payments.domain.billing import Billing
from mallbots_payments.domain.statement import DisputeStatus


@dataclass(frozen=True)
class Disputes:
    id: str
    order_id: str
    open: int = 0
    lost: int = 0
    version: int = 0

    def follow(self, billing: Billing) -> "Disputes":
        """The latest sums. A dispute first takes any excess capture, which was never a store's."""
        money = billing.hold.money
        lost = max(0, money.in_dispute(DisputeStatus.LOST) - billing.excess)
        open_ = max(0, money.disputed - billing.excess) - lost
        if (open_, lost) == (self.open, self.lost):
            return self
        return Disputes(self.id, self.order_id, open_, lost, self.version + 1)


def id_for(order_id: str) -> str:
    """A key of its own, so that compaction keeps the invoice's event too."""
    return f"disputes-{order_id}"
