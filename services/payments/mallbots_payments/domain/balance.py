"""The mall's balance at the processor, and each transaction that has changed it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

THE_BALANCE = "balance"


class Kind(StrEnum):
    CHARGE = "charge"
    REFUND = "refund"
    DISPUTE = "dispute"
    TRANSFER = "transfer"
    TRANSFER_REVERSAL = "transfer_reversal"
    # To the mall's bank, or from it.
    BANK = "bank"
    FEE = "fee"
    # Another business's in the same account, or of a type that we do not know.
    OTHER = "other"


@dataclass(frozen=True)
class BalanceTransaction:
    """Its id is the processor's. It adds `amount`, less `fee`, to the balance."""

    id: str
    kind: Kind
    processor_type: str
    amount: int
    fee: int
    currency: str
    created_at: datetime
    available_at: datetime
    payment_id: str | None = None
    order_id: str | None = None
    payout_id: str | None = None
    store_id: str | None = None
    version: int = 1


@dataclass(frozen=True)
class Balance:
    """Transfers and refunds draw on what is `available`. What is `pending` has yet to settle."""

    id: str
    available: int
    pending: int
    currency: str
    read_at: datetime
    version: int


def next_version(last: Balance | None, now: datetime) -> int:
    """It counts minutes too, so that a reading after a restore is newer than the forgotten ones."""
    return max(last.version + 1 if last else 1, int(now.timestamp()) // 60)
