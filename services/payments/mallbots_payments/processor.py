"""The card processor, through Stripe's SDK."""

import stripe

from mallbots_chassis.breaker import Breaker
from mallbots_chassis.refusal import Unavailable
from mallbots_payments.domain.payment import Call, Intent, Payment, Seen
from mallbots_payments.domain.refund import KeySpent, Refund, Status, Verdict
from mallbots_payments.settings import PaymentsSettings

API_VERSION = "2026-12-16.endive"

_SEEN = {
    "requires_confirmation": Seen.UNCONFIRMED,
    "requires_action": Seen.NEEDS_ACTION,
    "requires_capture": Seen.HELD,
    "requires_payment_method": Seen.DECLINED,
    "succeeded": Seen.CAPTURED,
    "canceled": Seen.GONE,
}
_REFUND_STATUS = {"succeeded": Status.SUCCEEDED, "failed": Status.FAILED, "canceled": Status.FAILED}
# Only these say that nothing was done. After any other error, the outcome is unknown.
_DEFINITE = (stripe.CardError, stripe.InvalidRequestError)


class Processor:
    def __init__(self, settings: PaymentsSettings) -> None:
        stripe.enable_telemetry = False
        self._minimum = settings.minimum
        self._api = stripe.StripeClient(
            settings.stripe_key.get_secret_value(),
            stripe_version=API_VERSION,
            base_addresses={"api": settings.stripe_url},
            # Tries are booked in the database, where they survive a crash.
            max_network_retries=0,
            http_client=stripe.HTTPXClient(
                timeout=settings.stripe_timeout.total_seconds(), allow_sync_methods=True
            ),
        ).v1
        self.breaker = Breaker("The card processor", [lambda error: isinstance(error, _DEFINITE)])

    def make(self, call: Call, payment: Payment) -> Intent:
        """How the intent stands after the call. Raises Unavailable if that is unknown."""
        try:
            with self.breaker.calling():
                return self._make(call, payment)
        except _DEFINITE as refusal:
            if call is Call.CREATE or isinstance(refusal, stripe.CardError):
                return Intent(payment.intent_id, Seen.DECLINED, refusal.user_message)
            if call is Call.READ:
                raise Unavailable(f"The card processor has lost {payment.intent_id}.") from refusal
            # The intent was not as we thought: it has lapsed, or another try got there first.
            return self.make(Call.READ, payment)
        except stripe.StripeError as error:
            raise _unknown(error) from None

    def find_refund(self, refund: Refund) -> Verdict | None:
        """From the intent's list, because Stripe's search lags behind."""
        try:
            with self.breaker.calling():
                listed = self._api.refunds.list({"payment_intent": refund.intent_id, "limit": 100})
                for made in listed.auto_paging_iter():
                    if made.metadata and made.metadata.to_dict().get("refund_id") == refund.id:
                        return _verdict(made)
        except stripe.StripeError as error:
            raise _unknown(error) from None
        return None

    def make_refund(self, refund: Refund) -> Verdict | KeySpent:
        """Raises Unavailable if the outcome is unknown and the call may still be running."""
        try:
            with self.breaker.calling():
                made = self._api.refunds.create(
                    {
                        "payment_intent": refund.intent_id,
                        "amount": refund.amount,
                        "metadata": {"refund_id": refund.id},
                    },
                    {"idempotency_key": refund.key},
                )
        except _DEFINITE as refusal:
            # It may be refused only because a call under an earlier key took what was left.
            return self.find_refund(refund) or Verdict(Status.FAILED, refusal.user_message)
        except stripe.StripeError as error:
            # Only a replay shows that the call has ended. A first 5xx may be a gateway's timeout.
            if (error.headers or {}).get("Idempotent-Replayed") == "true":
                return KeySpent(refund.key)
            raise _unknown(error) from None
        return _verdict(made)

    def _make(self, call: Call, payment: Payment) -> Intent:
        intents, id_ = self._api.payment_intents, payment.intent_id or ""
        # Each try has a key of its own, because Stripe answers a used key with its cached 500.
        # That is safe since an intent is confirmed once and captured once, whatever the keys.
        once: stripe.RequestOptions = {"idempotency_key": f"{payment.id}:{call}:{payment.tries}"}
        match call:
            case Call.CREATE:
                intent = intents.create(
                    {
                        # A smaller hold would be refused; its invoice is waived.
                        "amount": max(payment.amount, self._minimum),
                        "currency": payment.currency.lower(),
                        "payment_method": payment.payment_method,
                        "allowed_payment_method_types": ["card"],
                        "capture_method": "manual",
                        "metadata": {"payment_id": payment.id},
                    },
                    once,
                )
            case Call.READ:
                intent = intents.retrieve(id_)
            case Call.CONFIRM:
                intent = intents.confirm(id_, options=once)
            case Call.CAPTURE:
                intent = intents.capture(id_, {"amount_to_capture": payment.to_capture or 0}, once)
            case Call.CANCEL:
                intent = intents.cancel(id_, options=once)
            case Call.REFUND:
                return Intent(id_, self._refund_in_full(id_, payment, once))
        failure = intent.last_payment_error.message if intent.last_payment_error else None
        return Intent(
            intent.id, _SEEN.get(intent.status, Seen.PENDING), failure, intent.client_secret
        )

    def _refund_in_full(
        self, intent_id: str, payment: Payment, once: stripe.RequestOptions
    ) -> Seen:
        """Safe under any key, unlike a partial refund: a second finds nothing left."""
        refunds = self._api.refunds
        made = refunds.list({"payment_intent": intent_id}).data
        statuses = {refund.status for refund in made} - {"failed", "canceled"}
        if not statuses:
            metadata = {"payment_id": payment.id}
            statuses = {
                refunds.create({"payment_intent": intent_id, "metadata": metadata}, once).status
            }
        return Seen.GONE if statuses == {"succeeded"} else Seen.CAPTURED


def _verdict(made: stripe.Refund) -> Verdict:
    status = _REFUND_STATUS.get(made.status or "", Status.PENDING)
    # Stripe leaves this field out unless the refund has failed.
    return Verdict(status, getattr(made, "failure_reason", None) or made.status)


def _unknown(error: stripe.StripeError) -> Unavailable:
    # Not its message, which can quote part of the key.
    cause = f"{type(error).__name__}, status {error.http_status}"
    return Unavailable(f"The card processor failed: {cause}.")
