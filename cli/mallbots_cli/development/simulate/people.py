"""What a shopper and a picker bot do. Both wait out an outage, as their client does."""

from dataclasses import dataclass
from random import Random

from mallbots_cli.client import ApiError, Client
from mallbots_mall.api.baskets import Basket
from mallbots_mall.api.depot import Mark

CARD, DECLINED_CARD = "pm_card_visa", "pm_card_visa_chargeDeclined"


@dataclass(frozen=True)
class Purchase:
    shopper: Client
    order_id: str
    cancels: bool

    @classmethod
    def make(cls, shopper: Client, products: list[str], chance: Random) -> "Purchase | None":
        """None if the card is declined."""
        basket = fill_a_basket(shopper, products, chance)
        card = DECLINED_CARD if chance.random() < 0.03 else CARD
        try:
            # Now and then the hold is too small, so that there are compensations to look at.
            hold = shopper.hold(basket.total - (chance.random() < 0.06), card)
        except ApiError as refusal:
            if refusal.code == "card_declined":
                return None
            raise
        order_id = shopper.check_out(basket, hold.id).order_id
        return cls(shopper, order_id, cancels=chance.random() < 0.06)

    def advance(self, counter: Client) -> str:
        """Take the next step if it is the shopper's turn. Returns the order's status."""
        order = self.shopper.order_if_any(self.order_id)
        if order and order.status == "approved" and self.cancels:
            self.shopper.cancel_order(order.id)
        if order and order.status == "ready" and counter.invoice(order.id):
            counter.pay(order.id)
        return order.status if order else "pending"


def fill_a_basket(shopper: Client, products: list[str], chance: Random) -> Basket:
    """With a few products, and more of the last one until it comes to the mall's least order."""
    basket = shopper.start_basket()
    for product in chance.sample(products, chance.randint(1, 4)):
        quantity = chance.randint(1, 3)
        basket = shopper.put_in_basket(basket.id, product, quantity)
    while basket.lacking:
        quantity *= 2
        basket = shopper.put_in_basket(basket.id, product, quantity)
    return basket


def pick_one(staff: Client, bot: str, chance: Random) -> bool:
    """False if no list is waiting."""
    if shopping := staff.claim(bot):
        items = shopping.lines
        for item in items:
            if item.unit == "kg":
                staff.mark(shopping.id, bot, item.line_id, Mark(item.quantity))
        staff.complete(shopping.id, bot, {i.product_id: 1 for i in items if chance.random() < 0.05})
    return shopping is not None
