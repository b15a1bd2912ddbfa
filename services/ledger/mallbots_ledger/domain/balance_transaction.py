"""One movement of the mall's balance at the card processor, and what the books make of it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from mallbots_ledger.domain import accounts
from mallbots_ledger.domain.accounts import Account, EntryKind, Postings, StoreAccount


class Movement(StrEnum):
    CHARGE = "charge"
    REFUND = "refund"
    DISPUTE = "dispute"
    TRANSFER = "transfer"
    TRANSFER_REVERSAL = "transfer_reversal"
    # To the mall's bank, or from it.
    BANK = "bank"
    FEE = "fee"
    OTHER = "other"

    @classmethod
    def _missing_(cls, value: object) -> "Movement":
        return cls.OTHER


# The amounts of these are booked from sales and from payouts. Only their fees are booked here.
OF_SALES = Movement.CHARGE, Movement.REFUND, Movement.DISPUTE
OF_PAYOUTS = (Movement.TRANSFER,)


@dataclass(frozen=True)
class BalanceTransaction:
    """It raises the balance by `amount - fee`. A later version can only change its `order_id`."""

    id: str
    version: int
    kind: Movement
    amount: int
    fee: int
    created_at: datetime
    available_at: datetime
    payment_id: str | None = None
    order_id: str | None = None
    payout_id: str | None = None
    store_id: str | None = None

    def withdrawals_since(self, earlier: "BalanceTransaction | None") -> dict[str, int]:
        """By order, how much more is withdrawn for its disputes than an earlier version said."""
        was_of = earlier.order_id if earlier else None
        if self.kind is not Movement.DISPUTE or was_of == self.order_id:
            return {}
        changes = {was_of: self.amount, self.order_id: -self.amount}
        return {order_id: amount for order_id, amount in changes.items() if order_id}

    @property
    def entry(self) -> tuple[EntryKind, Postings]:
        """What the books do not have from any other event. It may have no postings."""
        fee, amount = self.fee, self.amount
        match self.kind:
            case Movement.CHARGE | Movement.REFUND | Movement.TRANSFER:
                kind, debits = EntryKind.FEE, {accounts.FEES: fee}
            case Movement.DISPUTE:
                kind, debits = EntryKind.FEE, {accounts.DISPUTE_FEES: fee}
            case Movement.FEE:
                kind, debits = EntryKind.FEE, {accounts.FEES: fee - amount}
            case Movement.BANK:
                kind, debits = EntryKind.BANK_TRANSFER, {accounts.BANK: -amount, accounts.FEES: fee}
            case Movement.TRANSFER_REVERSAL if self.store_id:
                paid = Account(StoreAccount.PAID, self.store_id)
                kind, debits = EntryKind.PAYOUT_REVERSED, {paid: -amount, accounts.FEES: fee}
            case _:
                kind, debits = EntryKind.OTHER_MONEY, {accounts.OTHER_MONEY: fee - amount}
        postings = debits | {accounts.PROCESSOR: -sum(debits.values())}
        return kind, {account: posted for account, posted in postings.items() if posted}
