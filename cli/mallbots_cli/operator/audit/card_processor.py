"""What the card processor has really done with the customers' money."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any

import stripe

from mallbots_cli.failure import Failure
from mallbots_cli.operator.audit.books import CardHold, CardTransaction, CardTransfer
from mallbots_mall.marks import MARK, Marks


class CardProcessor:
    def __init__(self, url: str, key: str) -> None:
        stripe.enable_telemetry = False
        self._api = stripe.StripeClient(key, base_addresses={"api": url}).v1

    def each_hold(
        self,
        marks: Marks,
        payment_id_of: Callable[[str], str | None],
        is_known: Callable[[str], object],
        only: Iterable[str] | None = None,
    ) -> Iterator[CardHold]:
        """The intents that this mall made, or `only` some. The account may have others.

        `payment_id_of` an intent finds those whose metadata someone has edited. An unmarked
        one whose payment is not `is_known` counts unless a newer one has shown another mall.
        """
        is_shared = False
        with _asking():
            of_all_intents = self._given_back() if only is None else None
            for intent in self._intents(only):
                metadata, ours = intent.metadata.to_dict(), payment_id_of(intent.id)
                if ours is None and (named := metadata.get("payment_id")):
                    mark, made_at = metadata.get(MARK), datetime.fromtimestamp(intent.created, UTC)
                    if is_known(named) or marks.is_ours(mark):
                        ours = named
                    else:
                        is_shared = is_shared or not marks.may_be_ours(mark, made_at)
                        ours = None if is_shared else named
                if ours:
                    refunded, lost = of_all_intents or self._given_back(intent)
                    yield CardHold(
                        intent.id,
                        ours,
                        is_holding=intent.status == "requires_capture",
                        kept=intent.amount_received - refunded[intent.id] - lost[intent.id],
                        lost=lost[intent.id],
                    )

    def intents_changed(self, since: datetime) -> set[str]:
        with _asking():
            events = self._api.events.list(
                {"created": {"gte": int(since.timestamp())}, "limit": 100}
            )
            things = (event.to_dict()["data"]["object"] for event in events.auto_paging_iter())
            return {str(thing.get("payment_intent") or thing.get("id")) for thing in things}

    def transfers(self, marks: Marks, is_known: Callable[[str], object]) -> list[CardTransfer]:
        """This mall's, as they were made. A reversal is a transaction of the balance.

        An unmarked one is this mall's if its payout or its store `is_known`.
        """

        def is_ours(metadata: dict[str, str]) -> bool:
            ids = metadata["payout_id"], metadata.get("store_id", "")
            return marks.is_ours(metadata.get(MARK)) or any(map(is_known, ids))

        with _asking():
            return [
                CardTransfer(t.id, t.metadata["payout_id"], str(t.destination), t.amount)
                for t in self._api.transfers.list({"limit": 100}).auto_paging_iter()
                if "payout_id" in t.metadata and is_ours(t.metadata.to_dict())
            ]

    def transactions(self, currency: str, read_up_to: datetime) -> Iterator[CardTransaction]:
        with _asking():
            listing = self._api.balance_transactions.list(
                {"currency": currency.lower(), "limit": 100}
            )
            for each in listing.auto_paging_iter():
                if each.balance_type == "payments":
                    is_due = each.created < read_up_to.timestamp()
                    yield CardTransaction(each.id, each.amount, each.fee, is_due)

    def _intents(self, only: Iterable[str] | None) -> Iterator[stripe.PaymentIntent]:
        if only is None:
            yield from self._api.payment_intents.list({"limit": 100}).auto_paging_iter()
        for id_ in only or ():
            # One that the processor does not know would be missing from its list too.
            with suppress(stripe.InvalidRequestError):
                yield self._api.payment_intents.retrieve(id_)

    def _given_back(
        self, intent: stripe.PaymentIntent | None = None
    ) -> tuple[Counter[object], Counter[object]]:
        """What was refunded and what was lost in disputes, by intent."""
        refunded: Counter[object] = Counter()
        lost: Counter[object] = Counter()
        if intent is None or intent.amount_received:
            asking: Any = {"limit": 100} | ({"payment_intent": intent.id} if intent else {})
            for refund in self._api.refunds.list(asking).auto_paging_iter():
                refunded[refund.payment_intent] += refund.amount * (refund.status == "succeeded")
            for dispute in self._api.disputes.list(asking).auto_paging_iter():
                lost[dispute.payment_intent] += _lost_in(dispute)
        return refunded, lost


def _lost_in(dispute: stripe.Dispute) -> int:
    """What the bank has withdrawn for one that is decided, whatever its status calls that."""
    if not (dispute.status in ("lost", "prevented") or dispute.status.startswith("appeal_")):
        return 0
    withdrawn = -sum(each.amount for each in dispute.balance_transactions)
    is_converted = any(each.currency != dispute.currency for each in dispute.balance_transactions)
    return dispute.amount if is_converted and withdrawn else withdrawn


@contextmanager
def _asking() -> Iterator[None]:
    try:
        yield
    except stripe.StripeError as error:
        raise Failure(f"cannot read the card processor: {type(error).__name__}") from None
