"""Messages in, and the end of an abandoned basket."""

from mallbots_baskets.domain import Basket, Expired
from mallbots_baskets.erasure import erase_notes_of_customer
from mallbots_baskets.messages import CustomerChanged, ProductChanged, StoreChanged
from mallbots_baskets.tables import BASKETS, PRODUCTS, STORES
from mallbots_chassis.messaging import parking
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.times import sent_at
from mallbots_chassis.storage.transaction import Transaction

handlers = Handlers()


@handlers.timer(BASKETS)
def expire(basket: Basket, tx: Transaction) -> None:
    BASKETS.append(tx, basket, [Expired()])


@handlers.on
def copy_product(event: ProductChanged, tx: Transaction) -> None:
    PRODUCTS.keep(tx, event.product())


@handlers.on
def copy_store(event: StoreChanged, tx: Transaction) -> None:
    STORES.keep(tx, event.seller())


@handlers.on
def erase_notes_of_the_erased(customer: CustomerChanged, tx: Transaction) -> None:
    if erased_at := customer.last_erasure(sent_at(tx)):
        erase_notes_of_customer(tx, customer.id, until=erased_at, remind=customer.name is None)
    if customer.name is None:
        parking.forget_earlier(tx)
