"""What search stores. Names are joined in when an order is read, so they may arrive after it."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from mallbots_chassis.storage.columns import Id, Time, key, optional, required
from mallbots_chassis.storage.rows import Copies, InsertOnly, Rows
from mallbots_search.domain import Customer
from mallbots_search.messages import OrderChanged, ProductChanged, RefundChanged, StoreChanged

metadata = sa.MetaData()


def _trigrams(name: str, column: str) -> sa.Index:
    return sa.Index(name, column, postgresql_using="gin", postgresql_ops={column: "gin_trgm_ops"})


def _orders_by(name: str, column: str) -> sa.Table:
    """The orders that have a line with this value, by age. An index on JSON has no such order."""
    columns: list[sa.Column[Any]] = [
        key(column),
        required("created_at", Time, primary_key=True),
        key("order_id"),
    ]
    return sa.Table(name, metadata, *columns)


orders = sa.Table(
    "orders",
    metadata,
    key(),
    required("code", Id),
    required("customer_id", Id),
    required("status", sa.Text),
    optional("reason", sa.Text),
    optional("reason_detail", sa.Text),
    required("items", sa.JSON),
    required("total", sa.Integer, index=True),
    optional("picked_total", sa.Integer),
    required("currency", sa.Text),
    required("created_at", Time),
    required("version", sa.Integer),
    optional("slot_id", Id),
    optional("shelf", sa.Text),
    sa.Index("orders_by_age", "created_at", "id"),
    sa.Index("orders_by_code", "code", "created_at", "id"),
    sa.Index("orders_by_customer", "customer_id", "created_at", "id"),
    sa.Index("orders_by_status", "status", "created_at", "id"),
)
orders_by_store = _orders_by("orders_by_store", "store_id")
orders_by_product = _orders_by("orders_by_product", "product_id")

# Every name under which a product has been ordered.
product_names = sa.Table(
    "product_names",
    metadata,
    key(),
    required("product_id", Id),
    required("folded_name", sa.Text),
    _trigrams("product_names_by_text", "folded_name"),
)

customers = sa.Table(
    "customers",
    metadata,
    key(),
    optional("name", sa.Text),
    required("folded_name", sa.Text),
    required("version", sa.Integer),
    _trigrams("customers_by_text", "folded_name"),
)

stores = sa.Table(
    "stores",
    metadata,
    key(),
    required("name", sa.Text),
    optional("owner_id", Id, index=True),
    required("version", sa.Integer),
    required("members", JSONB, server_default="{}"),
    sa.Index("stores_by_member", "members", postgresql_using="gin"),
)

skus = sa.Table("skus", metadata, key(), required("sku", sa.Text), required("version", sa.Integer))

refunds = sa.Table(
    "refunds",
    metadata,
    key(),
    required("order_id", Id, index=True),
    required("amount", sa.Integer),
    required("status", sa.Text),
    required("version", sa.Integer),
)

ORDERS = Rows("order", OrderChanged, orders)
CUSTOMERS = Copies("customer", Customer, customers)
STORES = Copies("store", StoreChanged, stores)
SKUS = Copies("product", ProductChanged, skus)
REFUNDS = Copies("refund", RefundChanged, refunds)
BY_STORE = InsertOnly(orders_by_store, skip_known=True)
BY_PRODUCT = InsertOnly(orders_by_product, skip_known=True)
PRODUCT_NAMES = InsertOnly(product_names, skip_known=True)
