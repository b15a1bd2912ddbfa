"""What depot stores. All its repositories are declared here, since that is their lock order."""

from dataclasses import dataclass

import sqlalchemy as sa
from pydantic import TypeAdapter

from mallbots_chassis.storage.columns import Id, Time, key, optional, required, table_of, timer
from mallbots_chassis.storage.rows import Copies, InsertOnly, Rows
from mallbots_chassis.storage.transaction import Transaction
from mallbots_depot.messages import StoreChanged
from mallbots_depot.picking.domain import ShoppingList
from mallbots_depot.picking.lines import Line
from mallbots_depot.slots.domain import Booking, Schedule
from mallbots_depot.stock.figures import Stock

metadata = sa.MetaData()

stock = table_of(
    Stock,
    "stock",
    metadata,
    required("shelf", sa.BigInteger),
    required("in_trolleys", sa.BigInteger),
    required("in_bags", sa.BigInteger),
    required("needed", sa.BigInteger),
    required("short", sa.BigInteger),
    optional("awaits", Id),
    optional("continued_by", Id),
    required("total_counted", sa.BigInteger),
    required("version", sa.BigInteger),
    sa.CheckConstraint(
        "counted_at IS NULL OR needed <= greatest(shelf, 0) + short", name="never_oversold"
    ),
)

# The counts and the moves of stock/counting.py, from which the figures in `stock` follow.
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

shopping_lists = table_of(
    ShoppingList,
    "shopping_lists",
    metadata,
    optional("bot_id", sa.Text),
    optional("published_bot_id", sa.Text),
    *timer("shopping_lists"),
    sa.Index(
        "shopping_lists_to_pick",
        *("slot_id", "created_at", "id"),
        postgresql_where=sa.text("status = 'available'"),
    ),
    sa.Index("shopping_lists_by_status", "status", "created_at", "id"),
    sa.Index("shopping_lists_by_age", "created_at", "id"),
)

schedules = table_of(
    Schedule, "schedules", metadata, required("hours", sa.JSON), required("closed_dates", sa.JSON)
)

bookings = table_of(
    Booking,
    "bookings",
    metadata,
    sa.Index("bookings_by_slot", "slot_id", postgresql_where=sa.text("is_booked")),
)


@dataclass(frozen=True)
class ProductCopy:
    id: str
    store_id: str
    version: int


products = table_of(ProductCopy, "products", metadata)
stores = table_of(
    StoreChanged,
    "stores",
    metadata,
    sa.Index("stores_by_member", "members", postgresql_using="gin"),
)


_LINES = TypeAdapter(tuple[Line, ...])


class _ListRows(Rows[ShoppingList]):
    def save(self, tx: Transaction, state: ShoppingList) -> ShoppingList:
        """Each mark writes all the lines, so they are stored without their default values."""
        super().save(tx, state)
        for write in (self._insert, self._update):
            if row := tx.unwritten[write].get(state.id):
                row["lines"] = _LINES.dump_python(state.lines, mode="json", exclude_defaults=True)
        return state


# Lock a list before its stock, and no two transactions wait for each other in a circle.
LISTS = _ListRows("shopping list", ShoppingList, shopping_lists, write_once=["stores"])
STOCK = Rows("stock count", Stock, stock)
SCHEDULES = Rows("pickup schedule", Schedule, schedules)
BOOKINGS = Rows("booking", Booking, bookings)
PRODUCTS = Copies("product", ProductCopy, products)
STORES = Copies("store", StoreChanged, stores)
MOVEMENTS = InsertOnly(movements)
