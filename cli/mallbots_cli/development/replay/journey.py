"""One order's way from card hold to hand-over. Each stage goes on from where the order stands."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import TypeVar

from mallbots_cli.client import ApiError, Client, wait_for
from mallbots_cli.development.replay.history import History, PastOrder
from mallbots_cli.development.replay.set_up import Mall
from mallbots_mall.api.depot import ShoppingList

T = TypeVar("T")

CARD = "pm_card_visa"
BOT = "replay"


class Ended(Exception):
    """The order was rejected or cancelled."""


@dataclass
class Journey:
    api: Client
    history: History
    mall: Mall
    past: PastOrder
    order_id: str = ""
    charged: int = 0
    units: int = 0
    failure: str | None = None

    def take(self, stage: Callable[["Journey"], None]) -> None:
        """A refusal ends this order only. Any other error would meet every order, so it rises."""
        if self.failure:
            return
        try:
            stage(self)
        except Ended as ending:
            self.failure = str(ending)
        except ApiError as error:
            if error.status not in (402, 409, 413, 422):
                raise
            self.failure = str(error)

    def place(self) -> None:
        customer_id = self.mall.customers[self.past.customer]
        payment_id = self._hold(customer_id) if self.past.total else None
        self.order_id = self.api.place_order(
            payment_id,
            {self.mall.products[sku]: units for sku, units in self.past.quantities.items()},
            self.past.total,
            customer_id=customer_id,
            key=self.history.key("order", self.past.id, payment_id or ""),
        ).id

    def pick(self) -> None:
        def workable() -> ShoppingList | None:
            found = self.api.shopping_list(self.order_id)
            return found if found and found.status not in ("pending", "cancelled") else None

        status = self._await("a shopping list", workable).status
        if status == "available":
            self.api.assign(self.order_id, BOT)
        if status != "completed":
            self.api.complete(self.order_id, BOT)

    def pay(self) -> None:
        invoice = self._await("an invoice", lambda: self.api.invoice(self.order_id))
        is_unpaid = invoice.status in ("open", "paying")
        self.charged = (self.api.pay(self.order_id) if is_unpaid else invoice).charged

    def finish(self) -> None:
        what = f"order {self.past.id} ({self.order_id}) to end"
        order = wait_for(what, lambda: self.api.order(self.order_id), until=lambda it: it.has_ended)
        if order.status != "completed":
            raise Ended(order.outcome)
        self.units = sum(item.picked or 0 for item in order.items)

    def _hold(self, customer_id: str) -> str:
        attempts = (self.history.key("hold", self.past.id, str(n)) for n in count())
        holds = (
            self.api.hold(self.past.total, CARD, customer_id=customer_id, key=key)
            for key in attempts
        )
        # An earlier run may have left a hold that no order took, and that has expired since.
        return next(hold.id for hold in holds if hold.status != "released" or hold.order_id)

    def _await(self, what: str, read: Callable[[], T | None]) -> T:
        def found_or_ended() -> T | None:
            found = read()
            if found is None:
                order = self.api.order(self.order_id)
                if order.status in ("rejected", "cancelled"):
                    raise Ended(order.outcome)
            return found

        return wait_for(f"{what} for order {self.past.id} ({self.order_id})", found_or_ended)


STAGES = {
    "Placed": Journey.place,
    "Picked": Journey.pick,
    "Paid": Journey.pay,
    "Ended": Journey.finish,
}
