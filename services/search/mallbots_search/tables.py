"""What search stores. Names are joined in when an order is read, so they may arrive after it."""

from typing import Any

import sqlalchemy as sa

from mallbots_chassis.storage.columns import Id, Time, key, optional, required, table_of
from mallbots_chassis.storage.rows import Copies, InsertOnly, Rows
from mallbots_search.domain import Customer
from mallbots_search.messages import (
    InvoiceChanged,
    OrderChanged,
    ProductChanged,
    RefundChanged,
    StoreChanged,
)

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


orders = table_of(
    OrderChanged,
    "orders",
    metadata,
    required("code", Id),
    required("items", sa.JSON),
    required("total", sa.Integer, index=True),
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

customers = table_of(Customer, "customers", metadata, _trigrams("customers_by_text", "folded_name"))

stores = table_of(
    StoreChanged,
    "stores",
    metadata,
    optional("owner_id", Id, index=True),
    sa.Index("stores_by_member", "members", postgresql_using="gin"),
)

skus = table_of(ProductChanged, "skus", metadata)

invoices = table_of(InvoiceChanged, "invoices", metadata)

refunds = table_of(RefundChanged, "refunds", metadata, required("order_id", Id, index=True))

ORDERS = Rows("order", OrderChanged, orders)
CUSTOMERS = Copies("customer", Customer, customers)
STORES = Copies("store", StoreChanged, stores)
SKUS = Copies("product", ProductChanged, skus)
INVOICES = Copies("invoice", InvoiceChanged, invoices)
REFUNDS = Copies("refund", RefundChanged, refunds)
BY_STORE = InsertOnly(orders_by_store, skip_known=True)
BY_PRODUCT = InsertOnly(orders_by_product, skip_known=True)
PRODUCT_NAMES = InsertOnly(product_names, skip_known=True)
