"""The routes that pickers use."""

from collections import Counter
from datetime import datetime
from typing import Self

import sqlalchemy as sa
from pydantic import Field, model_validator

from mallbots_chassis.http.auth import Picker, Principal
from mallbots_chassis.http.models import Body, Id, Name, View
from mallbots_chassis.http.paging import Page, Paging, matching
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Router
from mallbots_chassis.refusal import NotFound
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.domain import ShoppingList, Status, WrongState
from mallbots_depot.pickers import must_be_themselves, must_not_be_a_namesakes, name_to_publish
from mallbots_depot.publishing import save_outcome
from mallbots_depot.settings import DepotSettings
from mallbots_depot.tables import LISTS, STOCK, shopping_lists

router = Router("shopping lists")


_OLDEST_FIRST = [shopping_lists.c.created_at, shopping_lists.c.id]
_NEXT_UNCLAIMED = (
    sa.select(shopping_lists.c.id)
    .where(shopping_lists.c.status == Status.AVAILABLE)
    .order_by(*_OLDEST_FIRST)
    .limit(1)
    .with_for_update(skip_locked=True)
)


class Bot(Body):
    bot_id: Name


class Mark(Bot):
    picked: int = Field(strict=True, ge=0, le=1_000_000)


class Missing(Body):
    """It names either a line or a product."""

    line_id: Id | None = None
    product_id: Id | None = Field(None, examples=[None])
    quantity: int = Field(strict=True, ge=1, le=1_000_000)

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if (self.line_id is None) == (self.product_id is None):
            raise ValueError("give either line_id or product_id")
        return self


class Picked(Bot):
    missing: list[Missing] = Field([], max_length=2000)


class LineView(View):
    line_id: str
    product_id: str
    store_id: str
    name: str
    quantity: int
    picked: int | None = Field(description="As it is marked, until the list is completed.")


class StopView(View):
    store_id: str
    store_name: str
    location: str
    items: list[LineView]


class ShoppingListView(View):
    id: str
    status: str
    bot_id: str | None
    lease_ends_at: datetime | None
    created_at: datetime
    stops: list[StopView]


@router.get("/shopping-lists")
def list_shopping_lists(
    _: Picker, tx: Transaction, paging: Paging, status: Status | None = None
) -> Page[ShoppingListView]:
    """Oldest first."""
    real = shopping_lists.c.refusal.is_(None)
    query = LISTS.select.where(real, *matching(shopping_lists, status=status))
    return paging.of(tx, query, lambda row: _view(LISTS.parse(row)), by=_OLDEST_FIRST)


@router.post("/shopping-lists/claim", responses={204: {"description": "No list is available"}})
def claim_shopping_list(
    body: Bot, caller: Picker, tx: Transaction, settings: DepotSettings
) -> ShoppingListView | None:
    """Take the oldest available list."""
    must_be_themselves(body.bot_id, caller)
    order_id = tx.execute(_NEXT_UNCLAIMED).scalar()
    return None if order_id is None else _assign(tx, order_id, body, caller, settings)


@router.get("/shopping-lists/{order_id}")
def get_shopping_list(order_id: str, _: Picker, tx: Transaction) -> ShoppingListView:
    return _view(_real(LISTS.read(tx, order_id)))


@router.post("/shopping-lists/{order_id}/assign", responses=refuses(WrongState))
def assign_shopping_list(
    order_id: str, body: Bot, caller: Picker, tx: Transaction, settings: DepotSettings
) -> ShoppingListView:
    """Take this list, or renew the lease on it."""
    return _assign(tx, order_id, body, caller, settings)


@router.post("/shopping-lists/{order_id}/complete", responses=refuses(WrongState))
def complete_shopping_list(
    order_id: str, body: Picked, caller: Picker, tx: Transaction, settings: DepotSettings
) -> ShoppingListView:
    """The goods are at the depot, less those `missing`."""
    of_lines: Counter[str] = Counter()
    of_products: Counter[str] = Counter()
    for each in body.missing:
        if each.line_id:
            of_lines[each.line_id] += each.quantity
        elif each.product_id:
            of_products[each.product_id] += each.quantity
    shopping = _lock_as(tx, order_id, body, caller)
    missing = shopping.missing_by_line(of_lines, of_products)
    shelves = STOCK.lock_all(tx, shopping.counted_products)
    outcome = shopping.complete(body.bot_id, missing, shelves, tx.now)
    return _view(save_outcome(tx, outcome, settings.low_stock))


@router.put("/shopping-lists/{order_id}/lines/{line_id}", responses=refuses(WrongState))
def mark_line(
    order_id: str,
    line_id: str,
    body: Mark,
    caller: Picker,
    tx: Transaction,
    settings: DepotSettings,
) -> ShoppingListView:
    """This many are in the trolley. A count of the shelf allows for them. It renews the lease."""
    shopping = _lock_as(tx, order_id, body, caller).mark(body.bot_id, line_id, body.picked, tx.now)
    return _view(LISTS.save(tx, shopping.assign(body.bot_id, tx.now + settings.bot_lease)))


@router.post("/shopping-lists/{order_id}/release", responses=refuses(WrongState))
def release_shopping_list(
    order_id: str, body: Bot, caller: Picker, tx: Transaction
) -> ShoppingListView:
    """Give it back for another picker, with its marks."""
    return _view(LISTS.save(tx, _lock_as(tx, order_id, body, caller).release(body.bot_id)))


def _lock_as(tx: Transaction, order_id: str, bot: Bot, caller: Principal) -> ShoppingList:
    must_be_themselves(bot.bot_id, caller)
    shopping = _real(LISTS.lock(tx, order_id))
    must_not_be_a_namesakes(shopping, caller)
    return shopping


def _assign(
    tx: Transaction, order_id: str, bot: Bot, caller: Principal, settings: DepotSettings
) -> ShoppingListView:
    shopping = _lock_as(tx, order_id, bot, caller)
    lease_ends, published_as = tx.now + settings.bot_lease, name_to_publish(bot.bot_id, caller)
    return _view(LISTS.save(tx, shopping.assign(bot.bot_id, lease_ends, published_as)))


def _real(shopping: ShoppingList) -> ShoppingList:
    """A list that was cancelled before it was made is shown as cancelled, with no stops."""
    if shopping.was_out_of_stock:
        raise NotFound(LISTS.noun, shopping.id)
    return shopping


def _view(shopping: ShoppingList) -> ShoppingListView:
    stops = {
        store.id: StopView(
            store_id=store.id, store_name=store.name, location=store.location, items=[]
        )
        for store in sorted(shopping.stores, key=lambda store: store.location)
    }
    for line in shopping.lines:
        view = LineView(
            line_id=line.line_id,
            product_id=line.product_id,
            store_id=line.store_id,
            name=line.name,
            quantity=line.quantity,
            picked=shopping.picked(line) if shopping.was_picked else line.marked,
        )
        stops[line.store_id].items.append(view)
    return ShoppingListView(
        id=shopping.id,
        status=shopping.status,
        bot_id=shopping.bot_id,
        lease_ends_at=shopping.due_at,
        created_at=shopping.created_at,
        stops=[*stops.values()],
    )
