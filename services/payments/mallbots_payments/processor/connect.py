"""The calls to Stripe Connect: the stores' accounts, and the transfers to them."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

import stripe
import structlog

from mallbots_mall.marks import MARK
from mallbots_payments.domain.connected_account import AccountStatus, ConnectRefused, Standing
from mallbots_payments.domain.refund import KeySpent
from mallbots_payments.domain.restoring import FoundTransfer
from mallbots_payments.domain.transfer import (
    Transfer,
    TransferAnswer,
    TransferFailed,
    TransferMade,
    TransferWaits,
    WaitsFor,
)
from mallbots_payments.processor.priority_lanes import (
    DEFINITE,
    Lane,
    Lanes,
    ProcessorFailed,
    is_replay,
    message_of,
)

log = structlog.get_logger()

R = TypeVar("R")

# The refusals that time or a person can cure.
_WAITS = {
    "balance_insufficient": WaitsFor.FUNDS,
    "insufficient_capabilities_for_transfer": WaitsFor.ACCOUNT,
}


class Connect:
    def __init__(
        self, client: stripe.StripeClient, lanes: Lanes, mall_id: Callable[[], str]
    ) -> None:
        self._api = client.v1
        self._lanes = lanes
        self._mall_id = mall_id

    def open_account(self, store_id: str) -> str:
        """Its id. If the answer is lost, an empty account is left behind, which does no harm."""
        create = partial(
            self._api.accounts.create,
            {
                # Stripe's Express dashboard. The mall answers for losses, as transfers require.
                "controller": {
                    "fees": {"payer": "application"},
                    "losses": {"payments": "application"},
                    "stripe_dashboard": {"type": "express"},
                },
                "capabilities": {"transfers": {"requested": True}},
                "metadata": {"store_id": store_id, MARK: self._mall_id()},
            },
        )
        return self._for_an_owner(create).id

    def onboarding_link(self, account: str, return_url: str) -> tuple[str, datetime]:
        """The address, which serves once, and when it expires."""
        create = partial(
            self._api.account_links.create,
            {
                "account": account,
                "type": "account_onboarding",
                "return_url": return_url,
                "refresh_url": return_url,
            },
        )
        link = self._for_an_owner(create)
        return link.url, datetime.fromtimestamp(link.expires_at, UTC)

    def standing_of(self, account: str, lane: Lane) -> Standing:
        try:
            found: Any = self._lanes.send(lane, partial(self._api.accounts.retrieve, account))
        except DEFINITE:
            return Standing(AccountStatus.UNKNOWN)
        except ProcessorFailed as failure:
            if failure.code == "account_invalid":
                return Standing(AccountStatus.UNKNOWN)
            raise
        return _standing(found.to_dict())

    def transfer(self, transfer: Transfer) -> TransferAnswer:
        """A separate transfer. Its group is the payout, which is how `transfer_for` finds it."""
        create = partial(
            self._api.transfers.create,
            {
                "amount": transfer.amount,
                "currency": transfer.currency.lower(),
                "destination": transfer.account,
                "transfer_group": transfer.id,
                "metadata": {
                    "payout_id": transfer.id,
                    "store_id": transfer.store_id,
                    MARK: self._mall_id(),
                },
            },
            {"idempotency_key": transfer.key},
        )
        try:
            return TransferMade(self._lanes.send(Lane.BACKGROUND, create).id)
        except DEFINITE as error:
            cause = message_of(error)
            log.warning("call refused", payout_id=transfer.id, call="transfer", cause=cause)
            # The balance may be short only because a call under an earlier key took it.
            if made := self.transfer_for(transfer.id):
                return made
            if error.code not in _WAITS:
                return TransferFailed(cause)
            if is_replay(error):
                return KeySpent(transfer.key)
            return TransferWaits(_WAITS[error.code], cause)
        except ProcessorFailed as failure:
            if failure.is_key_spent:
                return KeySpent(transfer.key)
            raise

    def transfer_for(self, payout_id: str) -> TransferMade | None:
        listing = partial(self._api.transfers.list, {"transfer_group": payout_id, "limit": 100})
        found = self._lanes.every(Lane.BACKGROUND, listing)
        return TransferMade(found[0].id) if found else None

    def transfers_since(self, since: datetime | None) -> list[FoundTransfer]:
        """Those that any mall has made, newest first."""
        made = self._lanes.since(partial(self._api.transfers.list, {"limit": 100}), since)
        ours = {"payout_id", "store_id"}
        return [_found_transfer(each) for each in made if ours <= each.metadata.to_dict().keys()]

    def _for_an_owner(self, request: Callable[[], R]) -> R:
        try:
            return self._lanes.send(Lane.CUSTOMER, request)
        except DEFINITE as error:
            log.warning("call refused", call="onboarding", cause=message_of(error))
            raise ConnectRefused(f"The card processor refused: {message_of(error)}") from None


def _standing(account: dict[str, Any]) -> Standing:
    if (account.get("capabilities") or {}).get("transfers") == "active":
        return Standing(AccountStatus.READY, bool(account.get("payouts_enabled")))
    requirements = account.get("requirements") or {}
    if (requirements.get("disabled_reason") or "").startswith("rejected"):
        return Standing(AccountStatus.REJECTED)
    is_submitted = account.get("details_submitted") and not requirements.get("currently_due")
    return Standing(AccountStatus.UNDER_REVIEW if is_submitted else AccountStatus.UNFINISHED)


def _found_transfer(made: stripe.Transfer) -> FoundTransfer:
    metadata = made.metadata.to_dict()
    return FoundTransfer(
        id=made.id,
        payout_id=metadata["payout_id"],
        store_id=metadata["store_id"],
        account=str(made.destination),
        amount=made.amount,
        currency=made.currency.upper(),
        created_at=datetime.fromtimestamp(made.created, UTC),
        mark=metadata.get(MARK),
    )
