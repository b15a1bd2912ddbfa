"""The calls that payments makes to Stripe. Each raises Unavailable if its outcome is unknown."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

import stripe
import structlog

from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.wiring import Provided
from mallbots_mall.marks import MARK
from mallbots_payments.domain.erasure_record import ErasureRecord
from mallbots_payments.domain.payment import Call, Intent, IntentStatus, Payment
from mallbots_payments.domain.refund import KeySpent, Refund, RefundResult
from mallbots_payments.domain.restoring import FoundErasure, FoundHold, RefundTerms
from mallbots_payments.domain.statement import Dispute, ProcessorRefund, RefundStatus, Statement
from mallbots_payments.processor import events, refund_terms
from mallbots_payments.processor.balances import Balances
from mallbots_payments.processor.connect import Connect
from mallbots_payments.processor.priority_lanes import (
    DEFINITE,
    Lane,
    Lanes,
    ProcessorFailed,
    message_of,
    refused_to_show,
)
from mallbots_payments.processor.statuses import (
    dispute_of,
    intent_status,
    needs_funds,
    refund_status,
)
from mallbots_payments.settings import PaymentsSettings

log = structlog.get_logger()

API_VERSION = "2026-12-16.endive"

# Only an intent's charge says how long the card is held.
_WITH_ITS_CHARGE = ["latest_charge"]


@dataclass(frozen=True)
class RefundAnswer:
    """What was learnt of the hold's money, and of a refund that is not in that statement."""

    statement: Statement
    result: RefundResult | KeySpent | None = None


class Processor(Provided):
    def __init__(
        self, settings: PaymentsSettings, clock: Callable[[], datetime], mall_id: Callable[[], str]
    ) -> None:
        stripe.enable_telemetry = False
        self._mall_id = mall_id
        self._minimum = settings.minimum
        client = stripe.StripeClient(
            settings.stripe_key.get_secret_value(),
            stripe_version=API_VERSION,
            base_addresses={"api": settings.stripe_url},
            # Tries are booked in the database, where they survive a crash.
            max_network_retries=0,
            http_client=stripe.HTTPXClient(
                timeout=settings.stripe_timeout.total_seconds(), allow_sync_methods=True
            ),
        )
        self._api = client.v1
        self._lanes = Lanes(settings.stripe_background_rate, clock)
        self.balances = Balances(client, self._lanes)
        self.connect = Connect(client, self._lanes, mall_id)

    def make(self, call: Call, payment: Payment, lane: Lane) -> Intent:
        """How the intent stands after the call."""
        intent_id = payment.intent_id or ""
        if call is Call.READ:
            return self.read(intent_id, lane)
        try:
            if call is Call.REFUND:
                return self._refund_the_rest(payment, lane)
            change = partial(self._change, call, payment, self._mall_id())
            return _intent(self._lanes.send(lane, change))
        except DEFINITE as error:
            if isinstance(error, stripe.CardError):
                return Intent(payment.intent_id, IntentStatus.DECLINED, error.user_message)
            log.warning("call refused", payment_id=payment.id, call=call, cause=message_of(error))
            if call is Call.CREATE:
                return Intent(None, IntentStatus.DECLINED, refusal=message_of(error))
            # Perhaps the intent was not as we thought: it has lapsed, or someone got there first.
            return replace(self.read(intent_id, lane), refusal=message_of(error))

    def read(self, intent_id: str, lane: Lane) -> Intent:
        read = partial(self._api.payment_intents.retrieve, intent_id, {"expand": _WITH_ITS_CHARGE})
        try:
            found = self._lanes.send(lane, read)
        except DEFINITE as error:
            if error.code != "resource_missing":
                raise refused_to_show(error) from None
            return Intent(intent_id, IntentStatus.UNKNOWN, message_of(error))
        intent = _intent(found)
        if intent.status is not IntentStatus.CAPTURED:
            return intent
        refunds, disputes = self._refunds(intent_id, lane), self._disputes(intent_id, lane)
        return replace(intent, statement=Statement(found.amount_received, refunds, disputes))

    def refund(self, refund: Refund, lane: Lane) -> RefundAnswer:
        # A call that ended in an error may have worked, and a key is forgotten after a day.
        if refund.tries > 1:
            made = self._refunds(refund.intent_id, lane)
            if any(map(refund.matches, made)):
                return RefundAnswer(Statement(refunds=made))
        create = partial(
            self._api.refunds.create,
            {
                "payment_intent": refund.intent_id,
                "amount": refund.amount,
                "metadata": refund_terms.as_metadata(refund),
            },
            {"idempotency_key": refund.key},
        )
        try:
            return RefundAnswer(Statement(refunds=(_refund(self._lanes.send(lane, create)),)))
        except DEFINITE as error:
            log.warning("call refused", refund_id=refund.id, call="refund", cause=message_of(error))
            # It may be refused only because a call under an earlier key took what was left.
            statement = self.read(refund.intent_id, lane).statement
            if any(map(refund.matches, statement.refunds)):
                return RefundAnswer(statement)
            return RefundAnswer(statement, RefundResult(RefundStatus.FAILED, error.user_message))
        except ProcessorFailed as failure:
            # Only a replay shows that the call has ended. A first 5xx may be a gateway's timeout.
            if failure.is_key_spent:
                return RefundAnswer(Statement(), KeySpent(refund.key))
            raise

    def events(self, since: datetime, after: str | None) -> tuple[list[events.StripeEvent], bool]:
        """A page of events, newest first, and whether older ones follow."""
        asking: stripe.params.EventListParams = {
            "created": {"gte": int(since.timestamp())},
            "types": events.TYPES,
            "limit": 100,
        }
        if after:
            asking["starting_after"] = after
        page = self._lanes.fetch(Lane.BACKGROUND, partial(self._api.events.list, asking))
        found = [events.StripeEvent.model_validate(each.to_dict()) for each in page.data]
        return found, page.has_more

    def holds_since(self, since: datetime | None) -> list[FoundHold]:
        """The intents that any mall has made since then, and up to 100 before. Newest first."""
        listing = partial(self._api.payment_intents.list, {"limit": 100})
        made = self._lanes.since(listing, since, and_older=100)
        return [_found_hold(intent) for intent in made if "payment_id" in intent.metadata]

    def try_the_key(self) -> None:
        """A read outside the lanes, so that it opens no breaker. It raises Stripe's own errors."""
        self._api.payment_intents.list({"limit": 1})

    def terms_of_refunds(self, intent_id: str) -> dict[str, RefundTerms]:
        """By the processor's id, for those that have any."""
        listing = partial(self._api.refunds.list, {"payment_intent": intent_id, "limit": 100})
        return {
            each.id: terms
            for each in self._lanes.every(Lane.BACKGROUND, listing)
            if each.metadata and (terms := refund_terms.from_metadata(each.metadata.to_dict()))
        }

    def record_erasure(self, erasure: ErasureRecord) -> None:
        """As a customer that has only ids. A second record of the same erasure does no harm."""
        create = partial(
            self._api.customers.create,
            {
                "description": "MallBots: the record of an erasure. Do not delete it.",
                "metadata": {
                    "erased_customer_id": erasure.id,
                    "version": str(erasure.version),
                    MARK: self._mall_id(),
                },
            },
        )
        try:
            self._lanes.send(Lane.BACKGROUND, create)
        except DEFINITE as error:
            cause = message_of(error)
            raise Unavailable(f"The card processor refused to record it: {cause}") from None

    def erasures_since(self, since: datetime | None) -> list[FoundErasure]:
        """Those that any mall has recorded, newest first."""
        made = self._lanes.since(partial(self._api.customers.list, {"limit": 100}), since)
        records = (each.metadata.to_dict() for each in made if each.metadata)
        return [
            FoundErasure(each["erased_customer_id"], int(each["version"]), each.get(MARK))
            for each in records
            if "erased_customer_id" in each and each.get("version", "").isdecimal()
        ]

    def _change(self, call: Call, payment: Payment, mall_id: str) -> stripe.PaymentIntent:
        id_, options = payment.intent_id or "", _key_for_this_try(call, payment)
        match call:
            case Call.CREATE:
                return self._api.payment_intents.create(
                    {
                        # A smaller hold would be refused; its invoice is waived.
                        "amount": max(payment.amount, self._minimum),
                        "currency": payment.currency.lower(),
                        "payment_method": payment.payment_method,
                        "allowed_payment_method_types": ["card"],
                        "capture_method": "manual",
                        # Enough to make the hold's row again, should a restore lose it.
                        "metadata": {
                            "payment_id": payment.id,
                            "customer_id": payment.customer_id,
                            MARK: mall_id,
                        },
                    },
                    options,
                )
            case Call.CONFIRM:
                return self._api.payment_intents.confirm(
                    id_, {"use_stripe_sdk": True, "expand": _WITH_ITS_CHARGE}, options
                )
            case Call.CAPTURE:
                amount = payment.to_capture or 0
                return self._api.payment_intents.capture(
                    id_, {"amount_to_capture": amount}, options
                )
            case _:
                return self._api.payment_intents.cancel(id_, options=options)

    def _refund_the_rest(self, payment: Payment, lane: Lane) -> Intent:
        """Safe under any key, unlike a partial refund: a second finds nothing left."""
        create = partial(
            self._api.refunds.create,
            {"payment_intent": payment.intent_id or "", "metadata": {"payment_id": payment.id}},
            _key_for_this_try(Call.REFUND, payment),
        )
        made = _refund(self._lanes.send(lane, create))
        return Intent(
            payment.intent_id, IntentStatus.CAPTURED, statement=Statement(refunds=(made,))
        )

    def _refunds(self, intent_id: str, lane: Lane) -> tuple[ProcessorRefund, ...]:
        """From the intent's list, because Stripe's search lags behind."""
        listing = partial(self._api.refunds.list, {"payment_intent": intent_id, "limit": 100})
        return tuple(map(_refund, reversed(self._lanes.every(lane, listing))))

    def _disputes(self, intent_id: str, lane: Lane) -> tuple[Dispute, ...]:
        listing = partial(self._api.disputes.list, {"payment_intent": intent_id, "limit": 100})
        return tuple(dispute_of(each.to_dict()) for each in self._lanes.every(lane, listing))


def _key_for_this_try(call: Call, payment: Payment) -> stripe.RequestOptions:
    # Each try has a key of its own, because Stripe answers a used key with its cached 500.
    # That is safe since an intent is confirmed once and captured once, whatever the keys.
    # `owed_since` tells a second try at paying from the first, whose refusal is cached too.
    since = payment.owed_since.isoformat() if payment.owed_since else ""
    return {"idempotency_key": f"{payment.id}:{call}:{since}:{payment.tries}"}


def _intent(intent: stripe.PaymentIntent) -> Intent:
    # Stripe's document promises only a `type`, and its SDK raises for a field that was left out.
    error = intent.last_payment_error.to_dict() if intent.last_payment_error else {}
    failure = error.get("message") or error.get("code") or error.get("type")
    return Intent(
        id=intent.id,
        status=intent_status(intent.status),
        failure=failure,
        client_secret=intent.client_secret,
        statement=Statement(intent.amount_received),
        capture_before=_capture_before(intent),
    )


def _capture_before(intent: stripe.PaymentIntent) -> datetime | None:
    found: Any = intent
    for name in "latest_charge", "payment_method_details", "card", "capture_before":
        found = getattr(found, name, None)
    return datetime.fromtimestamp(found, UTC) if found else None


def _found_hold(intent: stripe.PaymentIntent) -> FoundHold:
    metadata = intent.metadata.to_dict()
    created_at = datetime.fromtimestamp(intent.created, UTC)
    hold = Payment(
        id=metadata["payment_id"],
        customer_id=metadata.get("customer_id", ""),
        amount=intent.amount,
        currency=intent.currency.upper(),
        payment_method=str(intent.payment_method or ""),
        created_at=created_at,
        expires_at=created_at,
    )
    return FoundHold(hold, _intent(intent), metadata.get(MARK))


def _refund(made: stripe.Refund) -> ProcessorRefund:
    status = refund_status(made.status)
    # Stripe leaves this field out unless the refund has failed.
    failure = getattr(made, "failure_reason", None) or made.status
    return ProcessorRefund(
        id=made.id,
        amount=made.amount,
        status=status,
        created_at=datetime.fromtimestamp(made.created, UTC),
        refund_id=made.metadata.to_dict().get("refund_id") if made.metadata else None,
        failure=failure if status is RefundStatus.FAILED else None,
        needs_funds=needs_funds(made.status, getattr(made, "pending_reason", None)),
    )
