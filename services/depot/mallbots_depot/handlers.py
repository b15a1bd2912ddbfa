"""Messages in, and the end of a bot's lease."""

from dataclasses import replace
from typing import Annotated

from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock, LockAll
from mallbots_chassis.messaging.times import sent_at
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.errors import ChangedMeanwhile
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot import domain
from mallbots_depot.domain import OutOfStock, Shelves, ShoppingList
from mallbots_depot.messages import (
    CancelShoppingList,
    CreateShoppingList,
    InitiateShopping,
    OrderCompleted,
    ProductChanged,
    StoreChanged,
)
from mallbots_depot.publishing import note_product, save_outcome
from mallbots_depot.settings import DepotSettings
from mallbots_depot.tables import LISTS, PRODUCTS, STOCK, STORES, StoreCopy

handlers = Handlers()

_ITS_LIST = Lock(LISTS, by=lambda command: command.order_id)


def _wanted_products(command: CreateShoppingList) -> list[str]:
    return [item.product_id for item in command.items]


def _reserved_products(command: CancelShoppingList, tx: Transaction) -> list[str]:
    shopping = LISTS.lock_if_any(tx, command.order_id)
    return shopping.counted_products if shopping else []


def _arriving_with_a_count(event: ProductChanged) -> list[str]:
    return [] if event.first_count is None else [event.id]


@handlers.on
def create_shopping_list(
    command: CreateShoppingList,
    known: Annotated[ShoppingList | None, _ITS_LIST],
    shelves: Annotated[Shelves, LockAll(STOCK, by=_wanted_products)],
    tx: Transaction,
    settings: DepotSettings,
) -> OutOfStock | None:
    lines, stops = command.lines(), command.stops()
    if known is None:
        _must_have_heard_of({line.product_id for line in lines} - shelves.keys(), tx)
    outcome = domain.create_list(known, command.order_id, lines, stops, shelves, tx.now)
    refusal = save_outcome(tx, outcome, settings.low_stock).refusal
    return OutOfStock(refusal) if refusal else None


def _must_have_heard_of(uncounted: set[str], tx: Transaction) -> None:
    """A product's first event may bring its count, so until then it must not pass for uncounted."""
    if len(PRODUCTS.read_all(tx, uncounted)) < len(uncounted):
        raise Unavailable("A product is too new: its event has yet to come from stores.")
    if STOCK.read_all(tx, uncounted):
        raise ChangedMeanwhile("a product was first counted just now")


@handlers.on
def initiate_shopping(
    command: InitiateShopping, shopping: Annotated[ShoppingList, _ITS_LIST], tx: Transaction
) -> None:
    LISTS.save(tx, shopping.make_available())


@handlers.on
def cancel_shopping_list(
    command: CancelShoppingList,
    known: Annotated[ShoppingList | None, _ITS_LIST],
    shelves: Annotated[Shelves, LockAll(STOCK, by=_reserved_products)],
    tx: Transaction,
    settings: DepotSettings,
) -> None:
    low = settings.low_stock
    save_outcome(tx, domain.cancel_list(known, command.order_id, shelves, tx.now), low)


@handlers.on
def note_collection(
    event: OrderCompleted,
    shopping: Annotated[ShoppingList | None, Lock(LISTS, by=lambda event: event.id)],
    tx: Transaction,
) -> None:
    if shopping and shopping.collected_at is None:
        LISTS.save(tx, replace(shopping, collected_at=min(sent_at(tx), tx.now)))


@handlers.timer(LISTS)
def end_lease(shopping: ShoppingList, tx: Transaction) -> None:
    LISTS.save(tx, shopping.end_lease())


@handlers.on
def copy_product(
    event: ProductChanged,
    shelves: Annotated[Shelves, LockAll(STOCK, by=_arriving_with_a_count)],
    tx: Transaction,
) -> None:
    note_product(tx, event, shelves.get(event.id))


@handlers.on
def copy_store(event: StoreChanged, tx: Transaction) -> None:
    STORES.keep(
        tx, StoreCopy(event.id, event.owner_id, event.version, event.members, event.version)
    )
