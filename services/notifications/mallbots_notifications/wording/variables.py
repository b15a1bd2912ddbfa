"""The variables that a template gets. Operators' own use them, so none may be taken away."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta, tzinfo
from types import SimpleNamespace
from typing import Any

from mallbots_mall.pickup import slot_if_any
from mallbots_notifications.for_customers.orders import Item, Order
from mallbots_notifications.for_customers.pickups import Collecting
from mallbots_notifications.for_customers.receipts import Receipt
from mallbots_notifications.for_customers.threads import Notice

_REASONS = {
    "customer_not_authorized": "Your account cannot place orders at the moment.",
    "out_of_stock": "Something in it is out of stock.",
    "slot_full": "The pickup time that you chose is no longer free.",
    "payment_refused": "The hold on your card did not cover it, or could not be used.",
    "timed_out": "We could not confirm it in time.",
    "unavailable": "Something in it is no longer on sale.",
    "requested": "That was asked for by you or by our staff.",
    "not_picked": "We could not pick it in time.",
    "nothing_picked": "We could not find any of it.",
    "not_collected": "It was not collected in time.",
}


def variables_of(
    notice: Notice, order: Order, name: str | None, collecting: Collecting, zone: tzinfo
) -> dict[str, Any]:
    # The other details name a hold's id or an operator, which mean nothing to a customer.
    detail = order.reason_detail if order.reason in ("out_of_stock", "unavailable") else None
    schedule, pickup = collecting.schedule, collecting.pickup
    today = notice.noted_at.astimezone(zone).date()
    last_day = pickup.collect_by.astimezone(zone).date() if pickup else today
    # Until the deadline, for a week at most.
    days = (today + timedelta(days=n) for n in range(min((last_day - today).days, 6) + 1))
    return {
        "name": name,
        "order": order,
        "currency": order.currency,
        "at": notice.about,
        "reason": detail or _REASONS.get(order.reason or "", ""),
        "refunded": notice.amount,
        "missing": [
            replace(item, quantity=units, amount=None)
            for item in order.items
            if (units := _missing(item))
        ],
        "weighed": [item for item in order.items if item.unit == "kg" and item.picked],
        "substituted": [item for item in order.items if item.substitute],
        "min_age": max((item.min_age for item in order.items if item.min_age), default=None),
        "slot": slot_if_any(order.slot_id),
        "place": schedule.place if schedule else None,
        "hours": [(day, schedule.hours_on(day)) for day in days] if schedule else [],
        "collect_by": pickup.collect_by if pickup else None,
        "order_id": pickup.id if pickup else None,
    }


def _missing(item: Item) -> int:
    """How much of it was not found. A piece that weighs a little less is not missing."""
    if item.picked is None:
        return 0
    brought = item.picked + (item.substitute.quantity if item.substitute else 0)
    return 0 if item.unit == "kg" and brought else max(0, item.quantity - brought)


def variables_of_receipts(receipts: Sequence[Receipt]) -> dict[str, Any]:
    """`receipt` is None unless the email has just one."""
    return {
        "receipts": sorted(receipts, key=lambda each: (each.seller.name.casefold(), each.id)),
        "receipt": receipts[0] if len(receipts) == 1 else None,
    }


def variables_for_a_store(order: dict[str, Any], name: str, at: datetime) -> dict[str, Any]:
    """`order` has only that store's lines."""
    part = SimpleNamespace(**order)
    return {"name": name, "order": part, "currency": order["currency"], "at": at}
