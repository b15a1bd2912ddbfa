"""Making the order of a basket that has been checked out, at the basket's prices."""

from mallbots_chassis.mapping import map_to
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.catalogue import Catalogue
from mallbots_mall.pickup import code_of
from mallbots_ordering.domain import Created
from mallbots_ordering.messages import BasketCheckedOut
from mallbots_ordering.publishing import ORDER_PUBLISHER
from mallbots_ordering.tables import CATALOGUE


def start_order_of(tx: Transaction, basket: BasketCheckedOut, currency: str) -> None:
    """The customer has been told its id, so there is always an order, if only a rejected one."""
    items = tuple(item.line() for item in basket.items)
    created = map_to(Created, basket, code=code_of(basket.id), items=items, created_at=tx.now)
    order = ORDER_PUBLISHER.start(tx, created)
    catalogue = CATALOGUE.read(tx, [item.product_id for item in items])
    if detail := _why_unavailable(basket, catalogue, currency):
        ORDER_PUBLISHER.append(tx, order, order.reject("unavailable", detail))


def _why_unavailable(basket: BasketCheckedOut, catalogue: Catalogue, currency: str) -> str | None:
    """Either service's copy of the catalogue may be stale, so only a newer version here counts."""
    if basket.currency != currency:
        return f"The basket is in {basket.currency}, and the mall sells in {currency}."
    store_versions = {store.id: store.version for store in basket.stores}
    closed = {
        store.id
        for store in catalogue.stores.values()
        if store.version > store_versions.get(store.id, 0) and not store.participating
    }
    withdrawn = {
        product.id
        for product in catalogue.products.values()
        if product.version > basket.product_versions.get(product.id, 0)
        and not product.is_on_sale_in(currency)
    }
    for item in basket.items:
        if item.store_id in closed or item.product_id in withdrawn:
            return f"{item.name} is no longer on sale."
    return None
