"""Paying a store its balance. The balance falls at once, so that nothing can be paid twice."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from mallbots_chassis.calls.owing import Owing
from mallbots_chassis.refusal import Refusal
from mallbots_ledger.domain import accounts
from mallbots_ledger.domain.accounts import (
    Account,
    BankAccount,
    EntryKind,
    Postings,
    Store,
    StoreAccount,
)


class NothingToPay(Refusal):
    """The store's balance is zero or less. A negative one is carried forward."""

    code = "nothing_to_pay"


class WrongState(Refusal):
    """The payout has ended, or is not one that a person pays."""

    code = "wrong_state"


class PayoutChanged(Refusal):
    """The `amount` or the `account` is not the expected one, so nothing was paid."""

    code = "payout_changed"


class Status(StrEnum):
    PENDING = "pending"
    PAID = "paid"
    FAILED = "failed"


class Stage(StrEnum):
    """A status, told apart by whether a person or the processor pays."""

    TO_SEND = "to_send"
    TRANSFERRING = "transferring"
    WAITING = "waiting"
    PAID = "paid"
    CANCELLED = "cancelled"
    FAILED = "failed"


@dataclass(frozen=True)
class Payout:
    """With no `account` at the processor, a person pays it from the mall's bank."""

    id: str
    store_id: str
    amount: int
    currency: str
    account: str | None
    created_at: datetime
    status: Status = Status.PENDING
    # The bank's, or the id of the processor's transfer.
    reference: str | None = None
    failure: str | None = None
    version: int = 1
    # With no `account`: the store's, as it was when the payout was made.
    bank_account: BankAccount | None = None

    @property
    def stage(self) -> Stage:
        if self.status is Status.PAID:
            return Stage.PAID
        if self.status is Status.PENDING:
            return Stage.TRANSFERRING if self.account else Stage.TO_SEND
        return Stage.FAILED if self.account else Stage.CANCELLED

    def must_be(self, amount: int, account: str | None) -> None:
        if (amount, account) != (self.amount, self.account):
            detail = f"It would be {self.amount}, to {self.account or 'be paid from the bank'}."
            raise PayoutChanged(detail, amount=self.amount, account=self.account)

    def is_to_an_old_account(self, store: Store) -> bool:
        if self.stage is Stage.TRANSFERRING:
            return self.account != store.payout_account
        return self.stage is Stage.TO_SEND and self.bank_account != store.bank_account

    def pay(self, reference: str) -> "Payout":
        return self._end(replace(self, status=Status.PAID, reference=reference))

    def fail(self, failure: str) -> "Payout":
        return self._end(replace(self, status=Status.FAILED, failure=failure))

    def by_hand(self) -> "Payout":
        """Itself, if it is one that a person pays."""
        if self.account:
            raise WrongState("The card processor makes this payout.")
        return self

    @property
    def entry(self) -> tuple[EntryKind, Postings]:
        """The journal entry that is posted when it reaches its status."""
        paid, in_transit = Account(StoreAccount.PAID, self.store_id), accounts.IN_TRANSIT
        source = accounts.PROCESSOR if self.account else accounts.BANK
        kind, debit, credit = {
            Status.PENDING: (EntryKind.PAYOUT, paid, in_transit),
            Status.PAID: (EntryKind.PAYOUT_PAID, in_transit, source),
            Status.FAILED: (EntryKind.PAYOUT_FAILED, in_transit, paid),
        }[self.status]
        return kind, {debit: self.amount, credit: -self.amount}

    def _end(self, ended: "Payout") -> "Payout":
        if ended == self:
            return self
        if self.status is not Status.PENDING:
            raise WrongState(f"The payout is {self.status}, and never changes.")
        return replace(ended, version=self.version + 1)


@dataclass(frozen=True)
class Progress:
    """A payout, with what payments has said of its transfer."""

    payout: Payout
    transfer_waits_for: str | None
    reversed: int

    @property
    def waits_for(self) -> str | None:
        return self.transfer_waits_for if self.payout.stage is Stage.TRANSFERRING else None

    @property
    def stage(self) -> Stage:
        return Stage.WAITING if self.waits_for else self.payout.stage


@dataclass(frozen=True)
class DuePayout(Owing):
    """A payout day has come for the store with this id. It is paid once its copy is current."""


def pay_out(
    id_: str,
    store: Store,
    account: str | None,
    bank_account: BankAccount | None,
    currency: str,
    now: datetime,
    *,
    unsettled: int = 0,
) -> Payout:
    """Of the store's balance, less what is `unsettled`. The bank is used if there is no account."""
    amount = store.balance - unsettled
    if amount <= 0:
        raise NothingToPay("The store is owed nothing.", balance=store.balance)
    by_bank = None if account else bank_account
    return Payout(id_, store.id, amount, currency, account, now, bank_account=by_bank)
