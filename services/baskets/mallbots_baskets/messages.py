"""What baskets sends and reads."""

from mallbots_baskets.domain import Item, Store
from mallbots_chassis.messages import Event


class BasketEvent(Event):
    """A basket that is to become the order of the same id, at these prices."""

    topic = "mallbots.baskets.events"
    type = "mallbots.basket.*.v1"
    happenings = ("checked-out",)

    customer_id: str
    payment_id: str | None
    items: tuple[Item, ...]
    stores: tuple[Store, ...]
    currency: str
    version: int


class ProductChanged(Event):
    topic = "mallbots.stores.events"
    type = "mallbots.product.*.v1"

    store_id: str
    name: str
    price: int
    currency: str
    removed: bool
    version: int


class StoreChanged(Event):
    topic = "mallbots.stores.events"
    type = "mallbots.store.*.v1"

    name: str
    location: str
    participating: bool
    version: int
