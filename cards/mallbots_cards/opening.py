"""Opening the platform's account, in a new ledger or in one that an earlier release wrote."""

from collections.abc import Iterator

from mallbots_cards import accounts
from mallbots_cards.accounts import PLATFORM, Account
from mallbots_cards.balance import BalanceTransaction, transaction
from mallbots_cards.disputes import Dispute
from mallbots_cards.domain import PaymentIntent, Refund
from mallbots_cards.funds import Funds
from mallbots_cards.ledger import Ledger
from mallbots_cards.transfers import Transfer

# In minor units. It covers refunds and payouts until the first charges have settled.
FIRST_TOP_UP = 1_000_000


def open_account(ledger: Ledger, funds: Funds, currency: str, now: int, *, is_set_up: bool) -> None:
    """An account that `is_set_up` is as docs/payments.md asks: never swept, and topped up."""
    if ledger.find(Account, PLATFORM):
        return
    new = accounts.platform(currency, now)
    ledger.save(new.paying_out("manual") if is_set_up else new)
    for moved, intent_id in sorted(_history(ledger, now), key=lambda each: each[0].created):
        ledger.save_transaction(moved.model_copy(update={"available_on": moved.created}), intent_id)
    if is_set_up:
        funds.top_up(FIRST_TOP_UP, currency)


def _history(ledger: Ledger, now: int) -> Iterator[tuple[BalanceTransaction, str | None]]:
    """What moved before the ledger kept transactions. It had no fees, and settled at once."""
    for intent in ledger.page(PaymentIntent):
        if amount := intent.amount_received:
            moved = transaction("charge", amount, intent.currency, intent.created, intent.charge)
            yield moved, intent.id
    for refund in ledger.page(Refund):
        if refund.taken:
            moved = transaction("refund", -refund.taken, refund.currency, refund.created, refund)
            yield moved, refund.payment_intent
    for dispute in ledger.page(Dispute):
        if amount := dispute.to_withdraw:
            moved = transaction("dispute", -amount, dispute.currency, dispute.created, dispute)
            ledger.save(dispute.with_transaction(moved), intent=dispute.payment_intent)
            yield moved, dispute.payment_intent
    for made in ledger.page(Transfer):
        yield transaction("transfer", -made.amount, made.currency, made.created, made), None
    for currency, amount in ledger.take_old_top_ups():
        yield transaction("topup" if amount > 0 else "payout", amount, currency, now, None), None
