"""What a priced order must pass to be accepted, whether it is placed or checked out."""

from pydantic_core import to_json

from mallbots_chassis.http.auth import Principal
from mallbots_chassis.http.limits.json_body import TooLarge
from mallbots_chassis.http.limits.quotas import DAY, Quota
from mallbots_chassis.messaging.claim_check import ClaimCheck
from mallbots_chassis.refusal import Invalid
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.lines import DEFAULT_TERMS
from mallbots_mall.pricing import Quote
from mallbots_mall.settings import TakingOrders

# In bytes of JSON: what an order's later events may add to a line, and to the order itself.
_PICKING = len(',"picked":2000000,"picked_amount":99999999,"taken_off":2000000')
_SUBSTITUTE = 1000
_REST_OF_THE_ORDER = 10_000
# An order's events leave these out.
_DEFAULT_TERMS = len(b',"terms":' + to_json(DEFAULT_TERMS))


def must_have_a_hold(quote: Quote, payment_id: str | None) -> None:
    if quote.hold_amount and payment_id is None:
        raise Invalid(("payment_id", "an order that costs anything needs a card hold"))


def must_fit_in_its_events(quote: Quote, claim_check: ClaimCheck) -> None:
    """Refuse it now if its last event could be too large for Kafka, when it is too late to."""
    size = len(to_json([quote.items, quote.stores])) + _REST_OF_THE_ORDER
    for item in quote.items:
        size += _PICKING
        if item.terms == DEFAULT_TERMS:
            size -= _DEFAULT_TERMS
        elif item.terms.substitutes:
            size += _SUBSTITUTE
    if not claim_check.can_carry(size):
        raise TooLarge("With its product names the order is too large to send on. Split it in two.")


def count_a_free_booking(
    quote: Quote, slot_id: str | None, tx: Transaction, caller: Principal, settings: TakingOrders
) -> None:
    """Count an order that takes a place in a slot with no card behind it, up to the daily limit."""
    if slot_id and not quote.hold_amount:
        Quota("pickup times with no card", settings.free_orders_per_day, DAY).count(tx, caller)
