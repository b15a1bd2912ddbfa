"""Messages out. What happens to a basket before its checkout is no other service's business."""

from mallbots_baskets.domain import Basket, CheckedOut
from mallbots_baskets.messages import BasketEvent
from mallbots_baskets.tables import BASKETS
from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.publishing import Publisher
from mallbots_chassis.storage.transaction import Transaction


class _CheckoutPublisher(Publisher[Basket]):
    repository = BASKETS

    def save(self, tx: Transaction, basket: Basket, checkout: CheckedOut) -> None:
        self.publish(tx, BASKETS.append(tx, basket, [checkout]))

    def publish(self, tx: Transaction, state: Basket, name: str = "checked-out") -> None:
        if state.checkout:
            event = map_to(
                BasketEvent,
                state.checkout,
                id=state.id,
                customer_id=state.customer_id,
                version=state.version,
            )
            tx.publish(event, name)


CHECKOUT_PUBLISHER = _CheckoutPublisher()
