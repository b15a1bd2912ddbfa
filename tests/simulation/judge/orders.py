"""Each change of an order, as ordering announces it."""

from collections import Counter

from tests.simulation.story import require
from tests.simulation.things import MINIMUM_CHARGE, OFF, Order

_MAY_FOLLOW = {
    None: {"pending"},
    "pending": {"approved", "rejected", "cancelled"},
    "approved": {"ready", "cancelled"},
    "ready": {"completed", "cancelled"},
}


def see_order(world, event):
    order = world.model.orders.get(event["id"]) or _add_order(world, event)
    status, order.reason = event["status"], event["reason"]
    world.story.tell(f"{order.id} is {status}" + f" ({order.reason})" * bool(order.reason))
    require(
        status in _MAY_FOLLOW.get(order.status, ()) and event["version"] == len(order.history) + 1,
        "an order only moves forward",
        f"{order.id} went from {order.status} to {status}, as version {event['version']}",
    )
    order.history.append(status)
    if status == "approved":
        _check_approval(world, order)
    elif status == "ready":
        found = by_product(event["items"], "picked")
        require(found == order.found, "an order has what its picker found", order.id)
        require(event["picked_total"] == order.picked_value, "amounts add up", order.id)
        require(order.value <= order.hold_amount, "no charge exceeds the hold", order.id)
    elif status == "completed":
        require(order.is_handed_over, "only the counter completes an order", order.id)
        require(event["picked_total"] == order.value, "amounts add up", order.id)
        order.departure.latest = world.clocks.now()
    require(
        not (order.is_told_cancelled and status not in OFF),
        "a cancelled order stays cancelled",
        f"{order.id} became {status}",
    )


def by_product(items, field="quantity"):
    sums = Counter()
    for item in items:
        sums[item["product_id"]] += item[field]
    return +sums


def _add_order(world, event):
    model, quantities = world.model, by_product(event["items"])
    customer = model.customers[event["customer_id"]]
    wishes = [wish for wish in customer.wishes if wish.quantities == quantities]
    rule = "a request makes one order, of what was asked for"
    require(wishes, rule, f"{customer.name} got {event['id']}")
    customer.wishes.remove(wishes[-1])
    order = model.orders[event["id"]] = Order(
        id=event["id"],
        customer=customer,
        code=event["code"],
        products={id_: model.products[id_] for id_ in quantities},
        prices={item["product_id"]: item["unit_price"] for item in event["items"]},
        quantities=quantities,
        holds=[event["payment_id"]],
        asked_at=wishes[0].asked_at,
        placed_at=world.clocks.now(),
        slot_id=event["slot_id"],
        allows_substitutes=event["items"][0].get("terms", {}).get("substitutes", False),
    )
    customer.orders.append(order)
    world.story.names[order.id] = f"{customer.name}'s order {len(customer.orders)}"
    _check_prices(order, event)
    return order


def _check_prices(order, event):
    lines = [(order.products[id_], order.prices[id_], n) for id_, n in order.quantities.items()]
    is_priced = all(price in product.prices for product, price, _ in lines)
    total = sum(product.cost(price, quantity) for product, price, quantity in lines)
    sums = event["total"], event["hold_amount"]
    require(is_priced and sums == (total, order.hold_amount), "amounts add up", order.id)
    require(total >= MINIMUM_CHARGE, "no order is too small to charge", f"{order.id} is {total}")


def _check_approval(world, order):
    orders, [hold] = world.model.orders.values(), order.holds
    live = [each for each in orders if "approved" in each.history and each.status not in OFF]
    require(order.is_reserved, "an approved order keeps its goods", f"{order.id} has no list")
    booked = sum(other.slot_id == order.slot_id for other in live if other.slot_id)
    require(booked <= world.model.capacity, "a slot is never overbooked", f"{order.slot_id}")
    rivals = [other for other in live if other is not order and other.holds[0] == hold]
    held = [intent.amount for intent in world.processor.intents_of(hold)]
    require(
        hold in order.customer.holds and not rivals and max(held) >= order.hold_amount,
        "an approved order has a hold of its own that covers it",
        order.id,
    )
