"""Every change that moves money, saved together with its balance transaction and its events."""

from collections.abc import Callable

from mallbots_cards import accounts, balance, events
from mallbots_cards.accounts import PLATFORM, Account
from mallbots_cards.balance import DAY, BalanceTransaction, transaction
from mallbots_cards.disputes import CLOSED, Dispute
from mallbots_cards.domain import Card, PaymentIntent, Refund, new_id
from mallbots_cards.errors import InvalidRequest
from mallbots_cards.ledger import Ledger
from mallbots_cards.transfers import Reversal, Transfer


class Funds:
    def __init__(self, ledger: Ledger, now: Callable[[], int]) -> None:
        self._ledger = ledger
        self._now = now

    @property
    def platform(self) -> Account:
        return self._ledger.get(Account, PLATFORM)

    def account(self, account_id: str) -> Account | None:
        made_here = self._ledger.find(Account, account_id)
        return made_here or accounts.made_elsewhere(account_id, self.platform.default_currency)

    def available(self, currency: str) -> int:
        return self._ledger.available(currency, self._now())

    def catch_up(self) -> None:
        """Do what time has brought. Each call begins here, so no timer has to survive a restart."""
        self._ledger.lapse_holds(self._now())
        for waiting in self._ledger.refunds_short_of_funds():
            if waiting.amount <= self.available(waiting.currency):
                self.save_refund(self._funded(waiting), waiting)
        if self._ledger.begin_day(self._now() // DAY) and self.platform.is_swept:
            for currency in self._ledger.currencies():
                if (settled := self.available(currency)) > 0:
                    self.top_up(-settled, currency)

    def top_up(self, amount: int, currency: str) -> None:
        """A negative amount is a payout to the platform's bank."""
        category = "topup" if amount > 0 else "payout"
        self._record(transaction(category, amount, currency, self._now(), None))

    def take_fee(self, amount: int, currency: str) -> None:
        self._record(transaction("fee", -amount, currency, self._now(), None))

    def charge(self, captured: PaymentIntent) -> None:
        amount, now = captured.amount_received, self._now()
        fee = balance.fee_for_charge(amount)
        made = transaction("charge", amount, captured.currency, now, captured.charge, fee)
        if self._card_of(captured.id) is Card.SETTLED_AT_ONCE:
            made = made.model_copy(update={"available_on": now})
        self._record(made, captured.id)

    def refund(self, new: Refund) -> Refund:
        """It waits while the available balance cannot cover it. A whole refund ends an inquiry."""
        is_covered = new.amount <= self.available(new.currency)
        made = self.save_refund(self._funded(new) if is_covered else new)
        intent = self._ledger.intent(new.payment_intent, self._now())
        if self._ledger.refunded(intent.id) == intent.amount_received:
            for dispute in self._ledger.page(Dispute, intent.id):
                if dispute.is_inquiry and dispute.status not in CLOSED:
                    self.save_dispute(dispute.move("warning_closed"), dispute)
        return made

    def save_refund(self, refund: Refund, before: Refund | None = None) -> Refund:
        if amount := (before.taken if before else 0) - refund.taken:
            category = "refund" if amount < 0 else "refund_failure"
            moved = transaction(category, amount, refund.currency, self._now(), refund)
            self._record(moved, refund.payment_intent)
        return self._ledger.save_refund(refund, self._now(), before)

    def save_dispute(self, dispute: Dispute, before: Dispute | None = None) -> Dispute:
        if amount := -dispute.to_withdraw:
            category = "dispute" if amount < 0 else "dispute_reversal"
            fee = balance.DISPUTE_FEE if amount < 0 else 0
            moved = transaction(category, amount, dispute.currency, self._now(), dispute, fee)
            self._record(moved, dispute.payment_intent)
            dispute = dispute.with_transaction(moved)
        types = events.of_dispute(dispute, before, amount)
        self._ledger.announce(types, dispute, dispute.payment_intent, self._now())
        return self._ledger.save(dispute, intent=dispute.payment_intent)

    def transfer(self, new: Transfer) -> Transfer:
        if (destination := self.account(new.destination)) is None:
            message = f"No such destination: '{new.destination}'"
            raise InvalidRequest(message, code="resource_missing", param="destination")
        destination.must_take_transfers()
        if new.amount > self.available(new.currency):
            message = "The account's available balance is too small for this transfer."
            raise InvalidRequest(message, code="balance_insufficient")
        self._record(transaction("transfer", -new.amount, new.currency, self._now(), new))
        return self._ledger.save(new, grouping=new.transfer_group)

    def reverse(self, made: Transfer, asked: int | None) -> Reversal:
        amount, now = made.amount_to_reverse(asked), self._now()
        reversal = Reversal(
            id=new_id("trr"), created=now, amount=amount, currency=made.currency, transfer=made.id
        )
        self._ledger.save(made.reversed_by(amount), grouping=made.transfer_group)
        self._record(transaction("transfer_reversal", amount, made.currency, now, reversal))
        return reversal

    def _funded(self, refund: Refund) -> Refund:
        return refund.fund(is_slow=self._card_of(refund.payment_intent) is Card.SLOW_REFUND)

    def _card_of(self, intent_id: str) -> Card:
        intent = self._ledger.intent(intent_id, self._now())
        return self._ledger.payment_method(intent.payment_method or "").card

    def _record(self, moved: BalanceTransaction, intent_id: str | None = None) -> None:
        self._ledger.save_transaction(moved, intent_id)
