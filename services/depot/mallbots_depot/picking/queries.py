"""Which orders are still to be picked."""

from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.picking.domain import ShoppingList
from mallbots_depot.tables import LISTS, shopping_lists


def open_lists_of(tx: Transaction, store_id: str) -> list[ShoppingList]:
    lists = shopping_lists.c
    is_open = lists.status.in_(["pending", "available", "assigned"])
    query = LISTS.select.where(is_open, lists.stores.contains([{"id": store_id}]))
    return [LISTS.parse(row) for row in tx.execute(query)]
