"""What people asked for and were told, kept apart from the services and with its own arithmetic.

Its checks here run as things happen. Those that need everything to have ended are in judge.py.
"""

import re
from collections import Counter
from dataclasses import dataclass, field

from tests.simulation.story import require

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


@dataclass(eq=False)
class Product:
    id: str
    store: str
    name: str
    prices: set
    # What has come into the count. None if it is not counted.
    received: int | None
    # Deliveries whose answer has not come, so that they may be counted already.
    expected: int = 0
    # By how much counts have fallen below what was reserved, in all.
    shortfalls: int = 0


@dataclass(eq=False)
class Customer:
    id: str
    name: str
    is_reachable: bool = False
    # Whether anyone but the mall has changed one of their payments.
    is_meddled_with: bool = False
    holds: list = field(default_factory=list)
    # The quantities of each order that they asked for and that has not appeared yet.
    wishes: list = field(default_factory=list)
    orders: list = field(default_factory=list)


@dataclass(eq=False)
class Order:
    id: str
    customer: Customer
    code: str
    prices: dict
    quantities: Counter
    holds: list
    history: list = field(default_factory=list)
    reason: str | None = None
    # What pickers reported as found, and the report that was accepted.
    reports: list = field(default_factory=list)
    found: Counter | None = None
    value: int | None = None
    # By product: what is marked as in the trolley, and what is in the bag once the list is done.
    marks: dict = field(default_factory=dict)
    bag: Counter | None = None
    is_list_cancelled: bool = False
    is_asked_to_pay: bool = False
    may_be_waived: bool = False
    is_handed_over: bool = False
    is_told_cancelled: bool = False
    refunded: int = 0
    mails: dict = field(default_factory=dict)

    @property
    def status(self):
        return self.history[-1] if self.history else None


class Model:
    def __init__(self, world):
        self._world = world
        self.products, self.customers, self.orders = {}, {}, {}
        self._owners = {}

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
        being_picked = (o for o in self.orders.values() if o.bag is None)
        return sum(o.marks.get(product.id, 0) for o in being_picked if not o.is_list_cancelled)

    def in_bags(self, product):
        """The least and the most that depot can think, since it hears late of a collection."""
        bags = [o for o in self.orders.values() if o.bag and not o.is_list_cancelled]
        waiting = sum(o.bag[product.id] for o in bags if o.status != "completed")
        return waiting, sum(o.bag[product.id] for o in bags)

    def see_message(self, kind, data):
        if kind.startswith("order."):
            self._see_order(data)
        elif kind.startswith(("shopping-list.", "invoice.")):
            self._world.story.tell(f"{kind} of {data['id']}")
            self.orders[data["id"]].is_list_cancelled |= kind == "shopping-list.cancelled"
            if kind == "shopping-list.completed":
                self.orders[data["id"]].bag = _by_product(data["items"], "picked")
        if order := self.orders.get(data.get("id")):
            require(
                order.status in ("pending", *OFF) or not order.is_list_cancelled,
                "an approved order keeps its goods",
                f"{order.id} is {order.status}, and its list is cancelled",
            )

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
            require(f"${order.value / 100:,.2f}." in body, rule, f"{order.id} costs {order.value}")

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
            require(found in order.reports, "an order has what its picker found", order.id)
            order.value = _worth(order, found)
            require(event["picked_total"] == order.value, "amounts add up", order.id)
        elif status == "completed":
            require(order.is_asked_to_pay, "only the counter completes an order", order.id)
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
        self.orders[order.id] = order
        customer.orders.append(order)
        self._world.story.names[order.id] = f"{customer.name}'s order {len(customer.orders)}"
        is_priced = all(price in self.products[id_].prices for id_, price in prices.items())
        require(
            is_priced and event["total"] == _worth(order, quantities), "amounts add up", order.id
        )
        return order

    def _live(self):
        """An order's goods go back on sale only after it is off."""
        return [o for o in self.orders.values() if "approved" in o.history and o.status not in OFF]

    def _check_approval(self, order):
        live = self._live()
        for product in (self.products[id_] for id_ in order.quantities):
            promised = sum(other.quantities[product.id] for other in live)
            promised -= product.shortfalls
            require(
                product.received is None or promised <= product.received + product.expected,
                "stock is never oversold",
                f"{promised} of {product.name} are promised, of {product.received}",
            )
        [hold] = order.holds
        rivals = [o for o in live if o is not order and o.holds[0] == hold]
        held = [intent.amount for intent in self._world.processor.intents_of(hold)]
        require(
            hold in order.customer.holds
            and not rivals
            and max(held) >= _worth(order, order.quantities),
            "an approved order has a hold of its own that covers it",
            order.id,
        )


def _by_product(items, field="quantity"):
    sums = Counter()
    for item in items:
        sums[item["product_id"]] += item[field]
    return +sums


def _worth(order, quantities):
    return sum(order.prices[id_] * quantity for id_, quantity in quantities.items())
