"""Reading the mall's own account at Stripe: its settings, its balance and its transactions."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any

import stripe

from mallbots_mall.marks import MARK
from mallbots_payments.domain.balance import BalanceTransaction, Kind
from mallbots_payments.processor.priority_lanes import Lane, Lanes

# By Stripe's `reporting_category`, which tells apart more than its `type` does.
_KINDS = {
    "charge": Kind.CHARGE,
    "refund": Kind.REFUND,
    "refund_failure": Kind.REFUND,
    "partial_capture_reversal": Kind.REFUND,
    "dispute": Kind.DISPUTE,
    "dispute_reversal": Kind.DISPUTE,
    "transfer": Kind.TRANSFER,
    "transfer_reversal": Kind.TRANSFER_REVERSAL,
    "payout": Kind.BANK,
    "payout_reversal": Kind.BANK,
    "topup": Kind.BANK,
    "topup_reversal": Kind.BANK,
    "fee": Kind.FEE,
    "network_cost": Kind.FEE,
    "tax": Kind.FEE,
}


@dataclass(frozen=True)
class FoundTransaction:
    """A transaction, with what Stripe says of its source. It may be any mall's."""

    transaction: BalanceTransaction
    intent_id: str | None = None
    payout_id: str | None = None
    store_id: str | None = None
    mark: str | None = None


@dataclass(frozen=True)
class Funds:
    available: int
    pending: int


@dataclass(frozen=True)
class OwnAccount:
    takes_charges: bool
    # Whether Stripe pays all that has settled to the mall's bank by itself.
    is_swept: bool
    currency: str


class Balances:
    def __init__(self, client: stripe.StripeClient, lanes: Lanes) -> None:
        self._api = client.v1
        self._fetch = partial(lanes.fetch, Lane.BACKGROUND)

    def own_account(self) -> OwnAccount:
        account: Any = self._fetch(self._api.accounts.retrieve_current).to_dict()
        payouts = (account.get("settings") or {}).get("payouts") or {}
        return OwnAccount(
            takes_charges=bool(account.get("charges_enabled")),
            is_swept=payouts.get("schedule", {}).get("interval") != "manual",
            currency=account.get("default_currency", "").upper(),
        )

    def funds(self, currency: str) -> Funds:
        balance, code = self._fetch(self._api.balance.retrieve), currency.lower()
        return Funds(
            available=sum(each.amount for each in balance.available if each.currency == code),
            pending=sum(each.amount for each in balance.pending if each.currency == code),
        )

    def transactions(
        self, currency: str, since: datetime, after: str | None
    ) -> tuple[list[FoundTransaction], str | None]:
        """A page of them, newest first. If older ones follow, also the `after` for those."""
        asking: stripe.params.BalanceTransactionListParams = {
            "currency": currency.lower(),
            "created": {"gte": int(since.timestamp())},
            "expand": ["data.source"],
            "limit": 100,
        }
        if after:
            asking["starting_after"] = after
        page = self._fetch(partial(self._api.balance_transactions.list, asking))
        # The list also covers Stripe's other balances, such as a reserve, and `funds` does not.
        found = [self._found(each) for each in page.data if each.balance_type == "payments"]
        return found, page.data[-1].id if page.has_more else None

    def _found(self, made: stripe.BalanceTransaction) -> FoundTransaction:
        transaction = BalanceTransaction(
            id=made.id,
            kind=_KINDS.get(made.reporting_category, Kind.OTHER),
            processor_type=made.type,
            amount=made.amount,
            fee=made.fee,
            currency=made.currency.upper(),
            created_at=datetime.fromtimestamp(made.created, UTC),
            available_at=datetime.fromtimestamp(made.available_on, UTC),
        )
        source = made.source.to_dict() if isinstance(made.source, stripe.StripeObject) else {}
        if source.get("object") == "transfer_reversal":
            source = self._transfer(source["transfer"]).to_dict()
        metadata = source.get("metadata") or {}
        ids = metadata.get("payout_id"), metadata.get("store_id"), metadata.get(MARK)
        return FoundTransaction(transaction, source.get("payment_intent"), *ids)

    def _transfer(self, transfer_id: str) -> stripe.Transfer:
        return self._fetch(partial(self._api.transfers.retrieve, transfer_id))
