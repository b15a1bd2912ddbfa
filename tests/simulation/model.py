"""What people asked for and were told, kept apart from the services and with its own arithmetic.

Its checks here run as things happen. Those that need everything to have ended are in judge.py.
"""

import re
from collections import Counter

from tests.simulation.story import require
from tests.simulation.things import Order, Packed

MINIMUM_CHARGE = 50
OFF = "rejected", "cancelled"
_MAY_FOLLOW = {
    None: {"pending"},
    "pending": {"approved", "rejected", "cancelled"},
    "approved": {"ready", "cancelled"},
    "ready": {"completed", "cancelled"},
}
_NEWS = {
    "confirmed": "approved",
    "ready": "ready",
    "rejected": "rejected",
    "cancelled": "cancelled",
}


class Model:
    def __init__(self, world):
        self._world = world
        self.products, self.customers, self.orders = {}, {}, {}
        self._owners, self._reminders = {}, {}
        # The most places that any schedule has had in a slot.
        self.capacity = 0

    def add_hold(self, customer, hold):
        if hold not in self._owners:
            self._owners[hold] = customer
            customer.holds.append(hold)
            self._world.story.names[hold] = f"{customer.name}'s hold {len(customer.holds)}"

    def meddle_with(self, hold):
        if hold in self._owners:
            self._owners[hold].is_meddled_with = True

    def captured(self, order):
        intents = (i for hold in order.holds for i in self._world.processor.intents_of(hold))
        return max((intent.amount_received for intent in intents), default=0)

    def left_of(self, product):
        """Roughly what can still be sold. None if it is not counted."""
        if product.received is None:
            return None
        return max(0, product.received - sum(o.quantities[product.id] for o in self._live()))

    def in_trolleys(self, product):
        being_picked = (o for o in self.orders.values() if o.found is None)
        return sum(o.in_the_trolley[product.id] for o in being_picked if not o.is_list_cancelled)

    def in_bags(self, product):
        """The least and the most that depot can think, since it hears late of a collection."""
        bags = [o for o in self.orders.values() if not o.is_list_cancelled]
        waiting = [e for o in bags if o.status != "completed" for e in o.packed_of(product)]
        packed = [each for order in bags for each in order.packed_of(product)]
        return sum(each.left for each in waiting), sum(each.quantity for each in packed)

    def whereabouts(self, product):
        """What each order has of it, in the trolley and in the bag."""
        has = {
            o: (o.in_the_trolley[product.id], o.packed_of(product)) for o in self.orders.values()
        }
        return {order: places for order, places in has.items() if any(places)}

    def see_mark(self, order, line, picked, substitute):
        order.marks[line] = picked
        order.substitutes.pop(line, None)
        self.products[line].overweight += max(0, picked - order.quantities[line])
        if substitute:
            order.substitutes[line] = substitute
            self._check_stock([substitute[0]])

    def see_message(self, kind, data):
        if kind.startswith("order."):
            self._see_order(data)
        elif kind.startswith(("shopping-list.", "invoice.")):
            self._world.story.tell(f"{kind} of {data['id']}")
            order = self.orders[data["id"]]
            order.is_list_cancelled |= kind == "shopping-list.cancelled"
            if kind == "shopping-list.completed":
                self._see_pick(order, data["items"])
            elif kind.startswith("invoice."):
                self._see_invoice(order, data)
        elif kind == "refund.succeeded":
            self._see_return(self.orders[data["order_id"]], data)
        if order := self.orders.get(data.get("id")):
            require(
                order.status in ("pending", *OFF) or not order.is_list_cancelled,
                "an approved order keeps its goods",
                f"{order.id} is {order.status}, and its list is cancelled",
            )

    def _see_return(self, order, refund):
        for line in refund["lines"]:
            key = line["line_id"], line["product_id"]
            [each] = [each for each in order.packed if (each.line, each.product.id) == key]
            each.returned += line["quantity"]
            require(each.returned <= each.left, "no line is returned twice", order.id)
            if refund["restock"] and each.product.received is not None:
                each.product.received += line["quantity"]

    def _see_pick(self, order, items):
        def after(missing):
            named = {id_: order.quantities[id_] - n for id_, n in missing.items()}
            return +Counter(dict(order.quantities) | order.marks | named)

        rule, order.found = "an order has what its picker found", _by_product(items, "picked")
        require(order.found in map(after, order.reports), rule, order.id)
        for item in items:
            product, other = self.products[item["product_id"]], item.get("substitute")
            brought = other and (other["product_id"], other["quantity"])
            require(brought == order.substitutes.get(product.id), rule, order.id)
            price, ordered, picked = order.prices[product.id], item["quantity"], item["picked"]
            most = product.most(price, ordered)
            own = min(product.cost(price, picked), most)
            order.packed.append(Packed(product.id, product, price, picked, own))
            if other:
                stand_in, lower = self.products[brought[0]], min(price, other["price"])
                require(other["price"] in stand_in.prices, "amounts add up", order.id)
                room = product.most(lower, ordered) - product.cost(lower, picked)
                amount = max(0, min(product.cost(lower, brought[1]), room, most - own))
                order.packed.append(Packed(product.id, stand_in, lower, brought[1], amount))

    def _see_invoice(self, order, invoice):
        gone = {(x["line_id"], x["product_id"]): x["quantity"] for x in invoice["taken_off"]}
        require(sum(gone.values()) <= sum(order.removals), "a line comes off once", order.id)
        for each in order.packed:
            each.taken_off = gone.get((each.line, each.product.id), 0)
        require(invoice["amount"] == order.value, "amounts add up", order.id)
        if invoice["status"] == "paying" and not order.is_age_checked:
            restricted = [each for each in order.packed if each.left and each.product.min_age]
            require(not restricted, "restricted goods need an age check", order.id)

    def see_capture(self, hold, amount):
        customer = self._owners[hold]
        require(
            any(
                hold in o.holds and o.is_asked_to_pay and o.value == amount for o in customer.orders
            ),
            "a card is charged only at the counter, for what was picked",
            f"{amount} was captured from {hold}",
        )

    def see_mail(self, address, message_id, subject, body):
        if not (news := re.fullmatch(r"Your order (\w+) (?:is|was) (\w+).*", subject)):
            if " is still waiting " in subject:
                first = self._reminders.setdefault((address, subject), message_id)
                require(first == message_id, "mail tells the truth, once", subject)
            return
        customer = next(c for c in self.customers.values() if address.startswith(f"{c.name}@"))
        order = next(order for order in customer.orders if order.code == news[1])
        status, rule = _NEWS[news[2]], "mail tells the truth, once"
        require(status in order.history, rule, f"{order.id} was never {status}")
        is_stale = status not in order.mails and "cancelled" in order.mails
        require(not is_stale, rule, f"{order.id} is called {status} after its cancellation")
        first = order.mails.setdefault(status, message_id)
        require(first == message_id, rule, f"{order.id} has two mails for {status}")
        if status == "ready":
            require(
                f"${order.picked_value / 100:,.2f}." in body, rule, f"{order.id} costs otherwise"
            )

    def _see_order(self, event):
        order = self.orders.get(event["id"]) or self._add_order(event)
        status, order.reason = event["status"], event["reason"]
        self._world.story.tell(
            f"{order.id} is {status}" + f" ({order.reason})" * bool(order.reason)
        )
        require(
            status in _MAY_FOLLOW.get(order.status, ())
            and event["version"] == len(order.history) + 1,
            "an order only moves forward",
            f"{order.id} went from {order.status} to {status}, as version {event['version']}",
        )
        order.history.append(status)
        if status == "approved":
            self._check_approval(order)
        elif status == "ready":
            found = _by_product(event["items"], "picked")
            require(found == order.found, "an order has what its picker found", order.id)
            require(event["picked_total"] == order.picked_value, "amounts add up", order.id)
            require(order.value <= self._hold_for(order), "no charge exceeds the hold", order.id)
        elif status == "completed":
            require(order.is_asked_to_pay, "only the counter completes an order", order.id)
            require(event["picked_total"] == order.value, "amounts add up", order.id)
        require(
            not (order.is_told_cancelled and status not in OFF),
            "a cancelled order stays cancelled",
            f"{order.id} became {status}",
        )

    def _add_order(self, event):
        customer, quantities = self.customers[event["customer_id"]], _by_product(event["items"])
        require(
            quantities in customer.wishes,
            "a request makes one order, of what was asked for",
            f"{customer.name} got {event['id']}",
        )
        customer.wishes.remove(quantities)
        prices = {item["product_id"]: item["unit_price"] for item in event["items"]}
        order = Order(
            event["id"], customer, event["code"], prices, quantities, [event["payment_id"]]
        )
        order.slot_id = event["slot_id"]
        order.allows_substitutes = event["items"][0].get("terms", {}).get("substitutes", False)
        self.orders[order.id] = order
        customer.orders.append(order)
        self._world.story.names[order.id] = f"{customer.name}'s order {len(customer.orders)}"
        is_priced = all(price in self.products[id_].prices for id_, price in prices.items())
        total = sum(self.products[id_].cost(prices[id_], n) for id_, n in quantities.items())
        sums = event["total"], event["hold_amount"]
        require(is_priced and sums == (total, self._hold_for(order)), "amounts add up", order.id)
        return order

    def _live(self):
        """An order's goods go back on sale only after it is off."""
        return [o for o in self.orders.values() if "approved" in o.history and o.status not in OFF]

    def _hold_for(self, order):
        lines = order.quantities.items()
        return sum(self.products[id_].most(order.prices[id_], n) for id_, n in lines)

    def _check_stock(self, product_ids):
        live = self._live()
        for product in (self.products[id_] for id_ in product_ids):
            promised = sum(other.needs(product) for other in live)
            promised -= product.shortfalls
            require(
                product.received is None or promised <= product.received + product.expected,
                "stock is never oversold",
                f"{promised} of {product.name} are promised, of {product.received}",
            )

    def _check_approval(self, order):
        self._check_stock(order.quantities)
        live, [hold] = self._live(), order.holds
        booked = sum(other.slot_id == order.slot_id for other in live if other.slot_id)
        require(booked <= self.capacity, "a slot is never overbooked", f"{order.slot_id}")
        rivals = [o for o in live if o is not order and o.holds[0] == hold]
        held = [intent.amount for intent in self._world.processor.intents_of(hold)]
        require(
            hold in order.customer.holds and not rivals and max(held) >= self._hold_for(order),
            "an approved order has a hold of its own that covers it",
            order.id,
        )


def _by_product(items, field="quantity"):
    sums = Counter()
    for item in items:
        sums[item["product_id"]] += item[field]
    return +sums
