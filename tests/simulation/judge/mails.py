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


def see_mail(model, address, message_id, subject, body):
    if not (news := re.fullmatch(r"Your order (\w+) (?:is|was) (\w+).*", subject)):
        if " is still waiting " in subject:
            first = model.reminders.setdefault((address, subject), message_id)
            require(first == message_id, _RULE, subject)
        return
    customer = next(c for c in model.customers.values() if address.startswith(f"{c.name}@"))
    order = next(order for order in customer.orders if order.code == news[1])
    status = _NEWS[news[2]]
    require(status in order.history, _RULE, f"{order.id} was never {status}")
    is_stale = status not in order.mails and "cancelled" in order.mails
    require(not is_stale, _RULE, f"{order.id} is called {status} after its cancellation")
    first = order.mails.setdefault(status, message_id)
    require(first == message_id, _RULE, f"{order.id} has two mails for {status}")
    if status == "ready":
        require(f"${order.picked_value / 100:,.2f}." in body, _RULE, f"{order.id} costs otherwise")
