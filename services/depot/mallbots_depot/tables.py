"""What depot stores. Lock a list before its stock, and no two transactions wait in a circle."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from mallbots_chassis.http.auth import Principal
from mallbots_chassis.pickup import Slot
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.storage.columns import Id, Time, key, optional, required, timer
from mallbots_chassis.storage.errors import ChangedMeanwhile
from mallbots_chassis.storage.repository import ANY_OF_IDS
from mallbots_chassis.storage.revised_rows import RevisedRows
from mallbots_chassis.storage.rows import Copies, InsertOnly, Rows
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot import stored
from mallbots_depot.domain import ShoppingList, Stock
from mallbots_depot.slots import Booked, Booking, Schedule

metadata = sa.MetaData()

stock = sa.Table(
    "stock",
    metadata,
    key(),
    required("on_hand", sa.BigInteger),
    required("reserved", sa.BigInteger),
    required("version", sa.BigInteger),
    required("short", sa.BigInteger, server_default="0"),
    optional("counted_at", Time),
    sa.CheckConstraint(
        "0 <= on_hand AND 0 <= reserved AND reserved <= on_hand + short", name="never_oversold"
    ),
)

# Every change to a count that no shopping list explains. The audit adds them up.
adjustments = sa.Table(
    "stock_adjustments",
    metadata,
    key(),
    required("product_id", Id, index=True),
    required("delta", sa.BigInteger),
    required("reason", sa.Text),
    required("made_by", Id),
    required("made_at", Time),
)

# The changes that lists explain, for people to read.
picks = sa.Table(
    "stock_picks",
    metadata,
    key(),
    required("product_id", Id, index=True),
    required("order_id", Id),
    required("delta", sa.BigInteger),
    required("reason", sa.Text),
    required("made_at", Time),
)

_IS_COMPLETED = sa.text("status = 'completed'")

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
    sa.Index("shopping_lists_bagged", "collected_at", postgresql_where=_IS_COMPLETED),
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
LISTS = RevisedRows(
    "shopping list",
    ShoppingList,
    shopping_lists,
    lists={"lines": stored.LINE, "stores": stored.STOP},
    write_once=["stores"],
)
STOCK = Rows("stock count", Stock, stock)
SCHEDULES = Rows("pickup schedule", Schedule, schedules)
BOOKINGS = Rows("booking", Booking, bookings)
PRODUCTS = Copies("product", ProductCopy, products)
STORES = Copies("store", StoreCopy, stores)
ADJUSTMENTS = InsertOnly(adjustments)
PICKS = InsertOnly(picks)

_COUNTS = (
    sa.select(
        adjustments.c.product_id,
        sa.func.sum(adjustments.c.delta).label("sum"),
        sa.func.min(adjustments.c.made_at).label("min"),
    )
    .where(adjustments.c.product_id == ANY_OF_IDS)
    .group_by(adjustments.c.product_id)
)


def counts_of(tx: Transaction, ids: Collection[str]) -> dict[str, tuple[int, datetime]]:
    """By product, the sum of its adjustments, and when the first was made."""
    rows = tx.execute(_COUNTS, {"ids": list(ids)}).all() if ids else ()
    return {row.product_id: (int(row.sum), row.min) for row in rows}


def lists_not_collected_by(tx: Transaction, time: datetime, store_id: str) -> list[ShoppingList]:
    lists = shopping_lists.c
    is_open = lists.status.in_(["pending", "available", "assigned"])
    is_bagged = sa.and_(_IS_COMPLETED, lists.collected_at.is_(None) | (lists.collected_at > time))
    query = LISTS.select.where(is_open | is_bagged, lists.stores.contains([{"id": store_id}]))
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


def must_have_heard_of(tx: Transaction, uncounted: set[str]) -> None:
    """A product's first event may bring its count, so until then it must not pass for uncounted."""
    if len(PRODUCTS.read_all(tx, uncounted)) < len(uncounted):
        raise Unavailable("A product is too new: its event has yet to come from stores.")
    if STOCK.read_all(tx, uncounted):
        raise ChangedMeanwhile("a product was first counted just now")


def is_a_member(tx: Transaction, caller_id: str) -> bool:
    teams = sa.select(stores.c.id).where(stores.c.members.has_key(caller_id))
    return tx.execute(teams.limit(1)).first() is not None


def counted_at(tx: Transaction, product_ids: list[str], time: datetime) -> set[str]:
    """Those of the products that had a count by then."""
    made = adjustments.c.product_id.in_(product_ids), adjustments.c.made_at <= time
    return set(tx.execute(sa.select(adjustments.c.product_id).where(*made).distinct()).scalars())


_TAKE_TURNS = sa.select(
    sa.func.pg_advisory_xact_lock(sa.func.hashtextextended(sa.bindparam("store"), 0))
)


def take_turns_at_first_counts(tx: Transaction, store_id: str) -> None:
    """An absent row cannot be locked, and a long count would lose each race with an import."""
    tx.execute_unflushed(_TAKE_TURNS, {"store": store_id})
