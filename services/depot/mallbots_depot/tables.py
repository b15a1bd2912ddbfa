"""What depot stores. Lock a list before its stock, and no two transactions wait in a circle."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from mallbots_chassis.http.auth import Principal
from mallbots_chassis.storage.columns import Id, Time, key, optional, required, timer
from mallbots_chassis.storage.rows import Copies, InsertOnly, Rows
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.domain import ShoppingList
from mallbots_depot.slots import Booked, Booking, Schedule
from mallbots_depot.stock import Stock
from mallbots_depot.stored import ListRows
from mallbots_mall.pickup import Slot

metadata = sa.MetaData()

stock = sa.Table(
    "stock",
    metadata,
    key(),
    optional("store_id", Id),
    required("unit", sa.Text, server_default="each"),
    required("shelf", sa.BigInteger, server_default="0"),
    required("in_trolleys", sa.BigInteger, server_default="0"),
    required("in_bags", sa.BigInteger, server_default="0"),
    required("needed", sa.BigInteger, server_default="0"),
    required("short", sa.BigInteger, server_default="0"),
    optional("counted_at", Time),
    optional("moved_at", Time),
    optional("awaits", Id),
    optional("continued_by", Id),
    required("short_marks", JSONB, server_default="[]"),
    required("total_counted", sa.BigInteger, server_default="0"),
    optional("counted_since", Time),
    required("version", sa.BigInteger),
    sa.CheckConstraint(
        "counted_at IS NULL OR needed <= greatest(shelf, 0) + short", name="never_oversold"
    ),
)

# The counts and the moves of movements.py, from which the figures in `stock` follow.
movements = sa.Table(
    "stock_movements",
    metadata,
    key(),
    sa.Column("position", sa.BigInteger, sa.Identity(), nullable=False),
    # It differs from `product_id` once another product continues that one.
    required("stock_id", Id),
    required("product_id", Id),
    required("at", Time),
    required("kind", sa.Text),
    required("quantity", sa.BigInteger),
    optional("basis", sa.Text),
    optional("source", sa.Text),
    optional("destination", sa.Text),
    optional("order_id", Id),
    optional("line_id", sa.Text),
    optional("made_by", Id),
    required("reason", sa.Text),
    # For people to read: when it was recorded, and how it then changed `on_hand`.
    required("made_at", Time),
    required("delta", sa.BigInteger),
    sa.Index("stock_movements_by_moment", "stock_id", "at"),
)

shopping_lists = sa.Table(
    "shopping_lists",
    metadata,
    key(),
    required("status", sa.Text),
    required("created_at", Time),
    required("lines", JSONB),
    required("stores", JSONB),
    optional("refusal", sa.Text),
    optional("bot_id", sa.Text),
    optional("published_bot_id", sa.Text),
    required("was_picked", sa.Boolean),
    required("missing", JSONB),
    required("version", sa.Integer),
    optional("completed_at", Time),
    optional("collected_at", Time),
    optional("slot_id", Id),
    optional("shelf", sa.Text),
    required("chilled", sa.Boolean, server_default="false"),
    *timer("shopping_lists"),
    sa.Index(
        "shopping_lists_to_pick",
        *("slot_id", "created_at", "id"),
        postgresql_where=sa.text("status = 'available'"),
    ),
    sa.Index("shopping_lists_by_status", "status", "created_at", "id"),
    sa.Index("shopping_lists_by_age", "created_at", "id"),
)

schedules = sa.Table(
    "schedules",
    metadata,
    key(),
    required("hours", sa.JSON),
    required("closed_dates", sa.JSON),
    required("slot_minutes", sa.Integer),
    required("capacity", sa.Integer),
    required("lead_minutes", sa.Integer),
    optional("place", sa.Text),
    required("version", sa.Integer),
)

bookings = sa.Table(
    "bookings",
    metadata,
    key(),
    optional("slot_id", Id),
    required("is_held", sa.Boolean),
    optional("refusal", sa.Text),
    optional("capacity", sa.Integer),
    sa.Index("bookings_held", "slot_id", postgresql_where=sa.text("is_held")),
)

products = sa.Table(
    "products", metadata, key(), required("store_id", Id), required("version", sa.Integer)
)
stores = sa.Table(
    "stores",
    metadata,
    key(),
    optional("owner_id", Id),
    required("version", sa.Integer),
    required("members", JSONB, server_default="{}"),
    required("members_version", sa.Integer, server_default="0"),
    optional("location", sa.Text),
    sa.Index("stores_by_member", "members", postgresql_using="gin"),
)


@dataclass(frozen=True)
class ProductCopy:
    id: str
    store_id: str
    version: int


@dataclass(frozen=True)
class StoreCopy:
    id: str
    owner_id: str | None
    version: int
    members: Mapping[str, str]
    # A pod of release 0.1.0 raises `version` and leaves the members, who may be gone by then.
    members_version: int
    location: str | None

    def is_kept_by(self, caller: Principal) -> bool:
        is_member = caller.id in self.members and self.members_version == self.version
        return is_member or (caller.id == self.owner_id and caller.has("merchant"))


# They are locked in this order.
LISTS = ListRows("shopping list", ShoppingList, shopping_lists, write_once=["stores"])
STOCK = Rows("stock count", Stock, stock)
SCHEDULES = Rows("pickup schedule", Schedule, schedules)
BOOKINGS = Rows("booking", Booking, bookings)
PRODUCTS = Copies("product", ProductCopy, products)
STORES = Copies("store", StoreCopy, stores)
MOVEMENTS = InsertOnly(movements)


def open_lists_of(tx: Transaction, store_id: str) -> list[ShoppingList]:
    lists = shopping_lists.c
    is_open = lists.status.in_(["pending", "available", "assigned"])
    query = LISTS.select.where(is_open, lists.stores.contains([{"id": store_id}]))
    return [LISTS.parse(row) for row in tx.execute(query)]


def held_since(time: datetime) -> sa.ColumnElement[bool]:
    """At least the bookings whose slots end after `time`. No slot is longer than a day."""
    return bookings.c.is_held & (bookings.c.slot_id >= Slot.at(time - timedelta(days=1), 1).id)


def booked_after(tx: Transaction, time: datetime) -> Booked:
    query = sa.select(bookings.c.slot_id, sa.func.count().label("n")).where(held_since(time))
    return {
        Slot.named(row.slot_id): row.n for row in tx.execute(query.group_by(bookings.c.slot_id))
    }


def locations_of(tx: Transaction, lists: Collection[ShoppingList]) -> dict[str, str]:
    """Where their stores are now."""
    copies = STORES.read_all(tx, {store.id for each in lists for store in each.stores}).values()
    return {c.id: c.location for c in copies if c.location and c.members_version == c.version}


def is_a_member(tx: Transaction, caller_id: str) -> bool:
    teams = sa.select(stores.c.id).where(stores.c.members.has_key(caller_id))
    return tx.execute(teams.limit(1)).first() is not None


_TAKE_TURNS = sa.select(
    sa.func.pg_advisory_xact_lock(sa.func.hashtextextended(sa.bindparam("store"), 0))
)


def take_turns_at_new_stock(tx: Transaction, store_id: str) -> None:
    """An absent row cannot be locked, and a long count would lose each race with an import."""
    turns = tx.held["turns at new stock"]
    if store_id not in turns:
        tx.execute_unflushed(_TAKE_TURNS, {"store": store_id})
        turns[store_id] = True
