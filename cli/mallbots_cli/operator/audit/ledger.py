"""What the card processor has really done with the customers' money."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import stripe

from mallbots_cli.failure import Failure


@dataclass(frozen=True)
class CardHold:
    intent_id: str
    payment_id: str
    is_holding: bool
    # Captured, less refunded and less `lost`.
    kept: int
    # Taken back by the cardholder's bank, in a dispute.
    lost: int = 0


@dataclass(frozen=True)
class CardTransfer:
    id: str
    payout_id: str
    account: str
    amount: int


class Ledger:
    def __init__(self, url: str, key: str) -> None:
        stripe.enable_telemetry = False
        self._api = stripe.StripeClient(key, base_addresses={"api": url}).v1

    def holds(self, payment_ids: Mapping[str, str] | None = None) -> list[CardHold]:
        return list(self.each_hold((payment_ids or {}).get))

    def each_hold(self, payment_id_of: Callable[[str], str | None]) -> Iterator[CardHold]:
        """The intents that payments made. The account may have others.

        `payment_id_of` an intent finds those whose metadata someone has edited.
        """
        try:
            refunded: Counter[object] = Counter()
            for refund in self._api.refunds.list({"limit": 100}).auto_paging_iter():
                if refund.status == "succeeded":
                    refunded[refund.payment_intent] += refund.amount
            lost: Counter[object] = Counter()
            for dispute in self._api.disputes.list({"limit": 100}).auto_paging_iter():
                if dispute.status == "lost":
                    lost[dispute.payment_intent] += dispute.amount
            for intent in self._api.payment_intents.list({"limit": 100}).auto_paging_iter():
                if ours := payment_id_of(intent.id) or intent.metadata.to_dict().get("payment_id"):
                    yield CardHold(
                        intent.id,
                        ours,
                        is_holding=intent.status == "requires_capture",
                        kept=intent.amount_received - refunded[intent.id] - lost[intent.id],
                        lost=lost[intent.id],
                    )
        except stripe.StripeError as error:
            raise Failure(f"cannot read the card processor: {type(error).__name__}") from None

    def transfers(self) -> list[CardTransfer]:
        """Those that payments made, less what has been reversed of them by hand."""
        try:
            every = list(self._api.transfers.list({"limit": 100}).auto_paging_iter())
        except stripe.StripeError as error:
            raise Failure(
                f"cannot list the processor's transfers: {type(error).__name__}"
            ) from None
        return [
            CardTransfer(
                t.id, t.metadata["payout_id"], str(t.destination), t.amount - t.amount_reversed
            )
            for t in every
            if "payout_id" in t.metadata
        ]
