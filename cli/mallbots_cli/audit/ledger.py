"""What the card processor has really done with the customers' money."""

from collections import Counter
from dataclasses import dataclass

import stripe

from mallbots_cli.failure import Failure


@dataclass(frozen=True)
class CardHold:
    intent_id: str
    payment_id: str
    is_holding: bool
    # Captured, less refunded.
    kept: int


class Ledger:
    def __init__(self, url: str, key: str) -> None:
        stripe.enable_telemetry = False
        self._api = stripe.StripeClient(key, base_addresses={"api": url}).v1

    def holds(self) -> list[CardHold]:
        """The intents that payments made. The account may have others."""
        try:
            intents = list(self._api.payment_intents.list({"limit": 100}).auto_paging_iter())
            refunded: Counter[object] = Counter()
            for refund in self._api.refunds.list({"limit": 100}).auto_paging_iter():
                if refund.status == "succeeded":
                    refunded[refund.payment_intent] += refund.amount
        except stripe.StripeError as error:
            raise Failure(f"cannot read the card processor: {type(error).__name__}") from None
        return [
            CardHold(
                intent.id,
                intent.metadata["payment_id"],
                is_holding=intent.status == "requires_capture",
                kept=intent.amount_received - refunded[intent.id],
            )
            for intent in intents
            if "payment_id" in intent.metadata
        ]
