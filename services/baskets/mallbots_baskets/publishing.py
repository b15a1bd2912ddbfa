"""Messages out. What happens to a basket before its checkout is no other service's business."""

from mallbots_baskets.domain import Basket, CheckedOut
from mallbots_baskets.messages import BasketEvent, CheckedOutItem, CheckedOutStore
from mallbots_baskets.tables import BASKETS
from mallbots_chassis.storage.transaction import Transaction


def save_checkout(tx: Transaction, basket: Basket, checkout: CheckedOut) -> None:
    basket = BASKETS.append(tx, basket, [checkout])
    tx.publish(basket_event(basket, checkout), BASKETS.name_of(checkout))


def basket_event(basket: Basket, checkout: CheckedOut) -> BasketEvent:
    return BasketEvent(
        id=basket.id,
        customer_id=basket.customer_id,
        payment_id=checkout.payment_id,
        release_on_rejection=checkout.release_on_rejection,
        items=tuple(map(CheckedOutItem.of, checkout.items)),
        stores=tuple(map(CheckedOutStore.of, checkout.stores)),
        currency=checkout.currency,
        version=basket.version,
        slot_id=checkout.slot_id,
        product_versions=dict(checkout.product_versions),
    )
