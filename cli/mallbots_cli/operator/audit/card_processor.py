"""What the card processor has really done with the customers' money."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from operator import attrgetter
from typing import Any

import stripe

from mallbots_cli.failure import Failure
from mallbots_cli.operator.audit.books import CardHold, CardTransaction, CardTransfer
from mallbots_cli.operator.audit.given_back import GivenBack
from mallbots_mall.marks import MARK, Marks

_PAGE = 100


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
            for intent, given_back in self._intents(only):
                metadata, ours = intent.metadata.to_dict(), payment_id_of(intent.id)
                if ours is None and (named := metadata.get("payment_id")):
                    mark, made_at = metadata.get(MARK), datetime.fromtimestamp(intent.created, UTC)
                    if is_known(named) or marks.is_ours(mark):
                        ours = named
                    else:
                        is_shared = is_shared or not marks.may_be_ours(mark, made_at)
                        ours = None if is_shared else named
                if ours:
                    refunded, lost = given_back.of(intent)
                    yield CardHold(
                        intent.id,
                        ours,
                        is_holding=intent.status == "requires_capture",
                        kept=intent.amount_received - refunded - lost,
                        lost=lost,
                    )

    def intents_changed(self, since: datetime) -> set[str]:
        with _asking():
            events = self._api.events.list(
                {"created": {"gte": int(since.timestamp())}, "limit": _PAGE}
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
                for t in self._api.transfers.list({"limit": _PAGE}).auto_paging_iter()
                if "payout_id" in t.metadata and is_ours(t.metadata.to_dict())
            ]

    def transactions(self, currency: str, read_up_to: datetime) -> Iterator[CardTransaction]:
        with _asking():
            listing = self._api.balance_transactions.list(
                {"currency": currency.lower(), "limit": _PAGE}
            )
            for each in listing.auto_paging_iter():
                if each.balance_type == "payments":
                    is_due = each.created < read_up_to.timestamp()
                    yield CardTransaction(each.id, each.amount, each.fee, is_due)

    def _intents(
        self, only: Iterable[str] | None
    ) -> Iterator[tuple[stripe.PaymentIntent, GivenBack]]:
        """Each with what knows of its refunds and disputes."""
        listed = GivenBack(self._refunds_and_disputes())
        if only is None:
            listed.read_all()
            yield from ((intent, listed) for intent in self._newest_first())
            return
        # What has changed lately is mostly new, and one call lists a hundred.
        wanted, newest, misses = set(only), self._newest_first(), 0
        while wanted and misses < _PAGE and (intent := next(newest, None)):
            misses += 1
            if intent.id in wanted:
                wanted.remove(intent.id)
                misses = 0
                yield intent, listed
        for id_ in wanted:
            try:
                intent = self._api.payment_intents.retrieve(id_)
            except stripe.InvalidRequestError:
                continue  # One that the processor does not know would be missing from its list too.
            yield intent, GivenBack(self._refunds_and_disputes(payment_intent=id_))

    def _refunds_and_disputes(self, **only: str) -> Iterator[stripe.Refund | stripe.Dispute]:
        asking: Any = {"limit": _PAGE, **only}
        lists: list[Iterator[stripe.Refund | stripe.Dispute]] = [
            self._api.refunds.list(asking).auto_paging_iter(),
            self._api.disputes.list(asking).auto_paging_iter(),
        ]
        yield from heapq.merge(*lists, key=attrgetter("created"), reverse=True)

    def _newest_first(self) -> Iterator[stripe.PaymentIntent]:
        yield from self._api.payment_intents.list({"limit": _PAGE}).auto_paging_iter()


@contextmanager
def _asking() -> Iterator[None]:
    try:
        yield
    except stripe.StripeError as error:
        raise Failure(f"cannot read the card processor: {type(error).__name__}") from None
