"""Finding orders."""

from mallbots_mall.api.calls import Call, Page
from mallbots_mall.api.ordering import Item, OrderSummary
from mallbots_mall.pickup import Slot


class FoundItem(Item):
    sku: str | None
    returned: int
    substitute_returned: int


class FoundOrder(OrderSummary):
    items: list[FoundItem]
    slot: Slot | None
    shelf: str | None
    customer_name: str | None
    awaits_hand_over: bool
    refunded: int | None
    borne_by_stores: int | None


def orders(**filters: str) -> Call[Page[FoundOrder]]:
    return Call(Page[FoundOrder], "search", "GET /search/orders", query=filters)


def found_order(id_: str, **filters: str) -> Call[FoundOrder]:
    return Call(FoundOrder, "search", "GET /search/orders/{}", id_, query=filters)


def export_orders(**filters: str) -> Call[None]:
    return Call(None, "search", "GET /search/orders.csv", query=filters)
