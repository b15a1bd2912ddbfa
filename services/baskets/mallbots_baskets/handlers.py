"""Messages in, and the end of an abandoned basket."""

from mallbots_baskets.domain import Basket, Expired
from mallbots_baskets.erasure import erase_notes_of_customer
from mallbots_baskets.tables import BASKETS, CATALOGUE
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.erased_customers import follow_erasures

handlers = Handlers()
CATALOGUE.follow_stores(handlers)
follow_erasures(handlers, erase_notes_of_customer)


@handlers.timer(BASKETS)
def expire(basket: Basket, tx: Transaction) -> None:
    BASKETS.append(tx, basket, [Expired()])
