"""What a person is told when the API says no.

The API's own words are for programmers: they name ids, fields and minor units. So a refusal is
worded here by its code, and one that is not listed gets a general sentence.
"""

import re
from datetime import timedelta

from babel.dates import format_timedelta

from mallbots_console.calls import Refused

_MOVED_ON = "This has changed since the page was shown. Check how it stands now."
LIST_CHANGED = "Not finished: the marks have changed since you saw them. Check them."
_BY_CODE = {
    "age_check_needed": "Check the collector's age first, or take those goods off the order.",
    "already_open": "The books have been opened since, and that date cannot be changed.",
    "already_registered": "Your details were saved in another window. Check them.",
    "already_resolved": "That message has been handled since.",
    "already_returned": "Some of those have come back before. Check the refunds.",
    "basket_changed": "The basket has changed. Check it, and place the order again.",
    "basket_closed": "That basket has been closed. Check your current one.",
    "discrepancy_changed": "Nothing was done: the amount has changed. Check it.",
    "disputed": "The customer disputes this charge with their bank, so it cannot be refunded.",
    "erased": "Your details have been erased. Give them again.",
    "forbidden": "Your account may not do this.",
    "processor_refused": "We could not ask your bank, so nothing is held. The fault may well be "
    "ours. Try once more, and tell the mall if it happens again.",
    "card_used": "The amount has risen. Check it, and give your card again.",
    "has_payout_account": "An admin has given this store a Stripe account since. Check it.",
    "hold_gone": "Not paid: keep the goods. The card's reservation has ended. Ask for another.",
    "idempotency_key_reused": "Your last try may have worked. Check before you press again.",
    "list_changed": LIST_CHANGED,
    "not_cancellable": "It is too late to cancel this order here. Check how it stands.",
    "not_charged": "Not paid: keep the goods. The card could not be charged in full.",
    "nothing_to_pay": "That store is owed nothing now. Its payouts are listed below.",
    "not_found": "That is not here, or not any more.",
    "old_secret_in_use": "The secret has just been changed. End the old one first.",
    "order_too_small": "That is too small an order. Add a little more, and place it again.",
    "out_of_stock": "Other orders need that. Take less, or choose something else.",
    "out_of_date": "The order has moved on, so this message would mislead. Dismiss it.",
    "payment_refused": "That card could not be used for this order. Try again.",
    "past_the_pivot": "The order is approved, so it can only go forward now.",
    "payout_changed": "Nothing was paid: the store's balance or account has changed. Check it.",
    "precondition_failed": (
        "Not saved: this was changed elsewhere. Check the newer value. Saving again replaces it."
    ),
    "price_changed": "A price has changed. Check the basket, and place the order again.",
    "refund_failed": "The card processor would not make this refund.",
    "request_timeout": "That took too long to arrive. Nothing was done, so try again.",
    "saga_finished": "That saga has finished.",
    "sku_taken": "Another of this store's products has that SKU.",
    "store_needed": "Several stores may use that barcode. Scan it again under its store's name.",
    "store_not_participating": "That store is not taking orders just now.",
    "substitute_not_allowed": "That cannot stand in for this line.",
    "too_large": "That is too large to send at once.",
    "unauthenticated": "The mall did not accept your sign-in. Sign out, and sign in again.",
    "unknown_product": "That is no longer on sale.",
    "webhook_exists": "There is a webhook like that already, so no other was added.",
    "wrong_state": _MOVED_ON,
}
# A form's fields have the API's names.
_BY_FIELD = {
    "amount": "That amount is too small or too large.",
    "as_of": "The counts were not set. Check when they were made.",
    "barcode": "A barcode has at most 64 characters, and no spaces.",
    "capacity": "That is too many for one slot.",
    "closed_dates": "Give one date on each line, such as 2027-12-25.",
    "hours": "Give hours such as 09:00-13:00, 14:00-18:00, which do not overlap.",
    "min_age": "An age is at most 99.",
    "picked": "That is more than was ordered.",
    "remove": "The order does not have that many. Check what is left.",
    "slot_minutes": "A slot lasts from 1 to 1,440 minutes.",
    "substitute": "A substitute can only make up for what is missing.",
    "tax_rate": "A tax rate is from 0 to 100%.",
    "category": "A category has at most 200 characters.",
    "description": "A description has at most 20,000 characters.",
    "email": "Enter a whole email address, such as ada@example.com.",
    "counts": "That count is too large.",
    "events": "Choose at least one kind of event.",
    "group": "A group's name has at most 200 characters.",
    "images": "Give up to 20 web addresses, one to a line, each starting with https://.",
    "items": "A basket holds at most 2,000 different things, and cannot be ordered empty.",
    "location": "Say where it is, in at most 200 characters.",
    "missing": "More cannot be missing than was ordered.",
    "name": "Enter a name, of at most 200 characters.",
    "note": "A note has at most 200 characters.",
    "opening_date": "Check the year. The opening date can be at most a year ahead.",
    "options": "Give up to 10 options, one to a line, such as Size: M.",
    "payment_method": "Choose a card.",
    "payout_account": "A Stripe account's id starts with acct_, and has no spaces.",
    "phone": "Enter just the number, such as +44 20 7946 0000, with no extension.",
    "price": "That price is too low or too high.",
    "quantity": "That is more than can be ordered.",
    "reason": "Give a reason, of at most 200 characters.",
    "scale_layouts": "A layout has 13 characters, such as 21IIIIIWWWWWC.",
    "sku": "Enter a SKU, of at most 200 characters.",
    "stock": "That count is too large.",
    "subject": "A sign-in id has at most 255 characters, and a team at most 200 members.",
    "url": "Give a public web address, with no name or password in it.",
}
_FIELD_OF_CODE = {"sku_taken": "sku", "refund_too_large": "amount"}


def field_of(refusal: Refused) -> str | None:
    """The field of the form beside which the sentence belongs."""
    fields = (fault.field.partition(".")[0] for fault in refusal.problem.errors if fault.field)
    return next(fields, None) or _FIELD_OF_CODE.get(refusal.problem.code)


def in_words(refusal: Refused) -> str:
    code, detail = refusal.problem.code, refusal.problem.detail
    if code in ("console", "invoice_changed", "not_counted", "refund_too_large"):
        return detail
    if code == "card_declined":
        # The processor words its card errors for the cardholder, and its others for us.
        return detail if detail.startswith("Your card") else "Your card was not accepted."
    if code == "unauthenticated":
        # If signing in again does not help, whoever set the issuer up needs the reason.
        return f"{_BY_CODE[code]} {detail}"
    if code == "too_many_requests":
        wait = re.sub(r"\b(\d{1,9}) s\b", _roughly, detail)
        return f"Sorry, we have to ask you to wait. {wait}"
    general = "That was not accepted. Check it, and try again."
    return _BY_CODE.get(code) or _BY_FIELD.get(field_of(refusal) or "", general)


def _roughly(seconds: re.Match[str]) -> str:
    return f"about {format_timedelta(timedelta(seconds=int(seconds[1])), locale='en')}"
