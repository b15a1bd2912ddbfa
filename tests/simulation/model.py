"""All that the people of a run know. It passes what the services announce on to the judge."""

from tests.simulation.judge import counter, orders, picking, refunds, stock
from tests.simulation.physical.pockets import Pockets
from tests.simulation.story import require
from tests.simulation.things import OFF


class Model:
    def __init__(self, world):
        self._world = world
        self.stores, self.catalogue = [], []
        # Each of these is by id. A product is there under every id that it has had.
        self.products, self.customers, self.orders, self.owners_of_holds = {}, {}, {}, {}
        self.pockets = Pockets()
        self.reminders = {}
        # The most places that any schedule has had in a slot.
        self.capacity = 0

    def add_hold(self, customer, hold):
        if hold not in self.owners_of_holds:
            self.owners_of_holds[hold] = customer
            customer.holds.append(hold)
            self._world.story.names[hold] = f"{customer.name}'s hold {len(customer.holds)}"

    def meddle_with(self, hold):
        if hold in self.owners_of_holds:
            self.owners_of_holds[hold].is_meddled_with = True

    def see_message(self, kind, data):
        world = self._world
        if kind == "order.notes-erased":
            return
        if kind.startswith("order."):
            orders.see_order(world, data)
        elif kind.startswith("shopping-list."):
            world.story.tell(f"{kind} of {data['id']}")
            picking.see_list(world, self.orders[data["id"]], kind, data)
        elif kind.startswith("invoice."):
            world.story.tell(f"{kind} of {data['id']}")
            counter.see_invoice(world, self.orders[data["id"]], data)
        elif kind.startswith("refund."):
            world.story.tell(f"{kind} of {data['amount']} for {data['order_id']}")
            refunds.see_refund(world, self.orders[data["order_id"]], data)
        if order := self.orders.get(data.get("id")):
            require(
                order.status in ("pending", *OFF) or not order.is_list_cancelled,
                "an approved order keeps its goods",
                f"{order.id} is {order.status}, and its list is cancelled",
            )

    def see_success(self, kind, command):
        if kind == "depot.create-shopping-list":
            stock.see_reservation(self._world, self.orders[command["order_id"]])
