"""Each email, as the mail server takes it."""

import re

from tests.simulation.story import require

_RULE = "mail tells the truth, once"
_NEWS = {
    "confirmed": "approved",
    "ready": "ready",
    "rejected": "rejected",
    "cancelled": "cancelled",
}
_HEADING_OF_A_RECEIPT = re.compile(r"^((?:Receipt|Credit note) \d+ from .+), for order (\w+)", re.M)


def see_mail(model, address, message_id, subject, body):
    if headings := _HEADING_OF_A_RECEIPT.findall(body):
        _see_receipts(model, address, message_id, headings)
        return
    if not (news := re.fullmatch(r"Your order (\w+) (?:is|was) (\w+).*", subject)):
        if " is still waiting " in subject:
            first = model.reminders.setdefault((address, subject), message_id)
            require(first == message_id, _RULE, subject)
        return
    order = _order_of(model, address, code=news[1])
    status = _NEWS[news[2]]
    require(status in order.history, _RULE, f"{order.id} was never {status}")
    is_stale = status not in order.mails and "cancelled" in order.mails
    require(not is_stale, _RULE, f"{order.id} is called {status} after its cancellation")
    first = order.mails.setdefault(status, message_id)
    require(first == message_id, _RULE, f"{order.id} has two mails for {status}")
    if status == "ready":
        require(f"${order.picked_value / 100:,.2f}." in body, _RULE, f"{order.id} costs otherwise")


def _see_receipts(model, address, message_id, headings):
    """A mail program shows only one of the mails that share a Message-ID."""
    for receipt, code in headings:
        order = _order_of(model, address, code)
        first = order.mails.setdefault(receipt, message_id)
        require(first == message_id, _RULE, f"{order.id} has two mails with {receipt}")
        first_headings = order.mails.setdefault(message_id, headings)
        require(first_headings == headings, _RULE, f"a repeat for {order.id} has other receipts")


def _order_of(model, address, code):
    customer = next(c for c in model.customers.values() if address.startswith(f"{c.name}@"))
    return next(order for order in customer.orders if order.code == code)
