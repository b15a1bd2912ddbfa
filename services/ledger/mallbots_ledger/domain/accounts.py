"""The chart of accounts, and a store's own totals. A debit is positive and a credit negative."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple


class Account(NamedTuple):
    name: str
    store_id: str | None = None

    def __str__(self) -> str:
        if self.store_id is None:
            return self.name
        return f"Liabilities:Stores:S{self.store_id}:{self.name}"


class EntryKind(StrEnum):
    SALE = "sale"
    REFUND = "refund"
    REFUND_FAILED = "refund_failed"
    DISPUTE = "dispute"
    COMMISSION_CORRECTED = "commission_corrected"
    OPENING = "opening"
    PAYOUT = "payout"
    PAYOUT_PAID = "payout_paid"
    PAYOUT_FAILED = "payout_failed"
    PAYOUT_REVERSED = "payout_reversed"
    FEE = "fee"
    BANK_TRANSFER = "bank_transfer"
    OTHER_MONEY = "other_money"


class StoreAccount(StrEnum):
    """A store's balance is the sum of these four."""

    SALES = "Sales"
    COMMISSION = "Commission"
    WITHHELD = "Held"
    PAID = "Paid"


PROCESSOR = Account("Assets:Processor")
BANK = Account("Assets:Bank")
# What the processor has withdrawn for disputes that are still open.
DISPUTED = Account("Assets:Disputed")
WITHHELD = Account("Liabilities:Held")
IN_TRANSIT = Account("Liabilities:Payouts")
COMMISSION = Account("Income:Commission")
WAIVED = Account("Expenses:Waived")
# Refunds and lost disputes that no store bears.
REFUNDS = Account("Expenses:Refunds")
# By how much a charge that a recovery found differs from the price of its goods.
DIFFERENCES = Account("Expenses:Differences")
FEES = Account("Expenses:Fees")
DISPUTE_FEES = Account("Expenses:DisputeFees")
# What came into the processor's balance, or left it, and is none of the mall's trade.
OTHER_MONEY = Account("Equity:OtherMoney")

Postings = Mapping[Account, int]


@dataclass(frozen=True)
class Seller:
    """As a receipt names it."""

    name: str = ""
    legal_name: str | None = None
    address: str | None = None
    tax_number: str | None = None


@dataclass(frozen=True)
class BankAccount:
    holder: str
    number: str
    bank_code: str | None = None


@dataclass(frozen=True)
class Commission:
    since: datetime
    rate: int
    # The store's version that brought it. 0 in release 0.2.0's events.
    version: int = 0


@dataclass(frozen=True)
class Store:
    """A copy of the store, at `version`, with the running totals of its four accounts."""

    id: str
    version: int = 0
    seller: Seller = field(default_factory=Seller)
    owner_id: str | None = None
    members: Mapping[str, str] = field(default_factory=dict)
    payout_account: str | None = None
    # Oldest first.
    commissions: tuple[Commission, ...] = ()
    gross: int = 0
    commission: int = 0
    withheld: int = 0
    paid_out: int = 0
    # Of its latest receipt or credit note.
    last_number: int = 0
    bank_account: BankAccount | None = None

    @property
    def balance(self) -> int:
        return self.gross - self.commission - self.withheld - self.paid_out

    @property
    def rate(self) -> int:
        """Its commission on an order that is placed now."""
        return self.commissions[-1].rate if self.commissions else 0

    def rate_for(self, placed_at: datetime, version_seen: int) -> int:
        """The latest commission that is known to have come before an order.

        The store's version that ordering saw proves that, whatever the clocks say. The time is for
        a commission that ordering had yet to hear of.
        """
        for each in reversed(self.commissions):
            if 0 < each.version <= version_seen or each.since <= placed_at:
                return each.rate
        return 0

    def post(self, postings: Postings) -> "Store":
        sales, commission, withheld, paid = (
            postings.get(Account(n, self.id), 0) for n in StoreAccount
        )
        return replace(
            self,
            gross=self.gross - sales,
            commission=self.commission + commission,
            withheld=self.withheld + withheld,
            paid_out=self.paid_out + paid,
        )
