"""The events of stores and products, and the listings that are written in the same transaction."""

import sqlalchemy as sa

from mallbots_chassis.storage.columns import Id, key, optional, required, table_of
from mallbots_chassis.storage.rows import Copies, Rows
from mallbots_chassis.storage.stored import Stored, only_gained_defaults
from mallbots_chassis.storage.streams import Streams, stream_tables
from mallbots_mall.catalogue import ProductTerms
from mallbots_stores.products import domain as product
from mallbots_stores.stores import domain as store

metadata = sa.MetaData()

stores = table_of(
    store.Store, "stores", metadata, sa.Index("stores_by_member", "members", postgresql_using="gin")
)

_NOT_REMOVED = sa.text("NOT removed")
_ON_SALE = sa.text("NOT removed AND terms ->> 'on_sale' IS DISTINCT FROM 'false'")

products = table_of(
    product.Product,
    "products",
    metadata,
    required("images", sa.JSON),
    required("options", sa.JSON),
    optional("continues", Id),
    required("name_words", sa.Text),
    required("words", sa.Text),
    sa.Index("products_by_category", "category", "store_id", postgresql_where=_ON_SALE),
    sa.Index(
        "products_by_group", "group", "store_id", "price", "id", postgresql_where=_NOT_REMOVED
    ),
    sa.Index(
        "products_by_grams",
        sa.text("product_grams(words, name_words, category, store_id)"),
        postgresql_using="gin",
    ),
    sa.Index("products_by_price", "price", "id", postgresql_where=_NOT_REMOVED),
    sa.Index(
        "products_by_name", sa.text('"left"(name_words, 200)'), "id", postgresql_where=_NOT_REMOVED
    ),
    sa.Index(
        "products_by_name_length", sa.text("length(name)"), "id", postgresql_where=_NOT_REMOVED
    ),
    sa.Index("products_by_store", "store_id", "id"),
    sa.Index("products_sku", "store_id", "sku", unique=True, postgresql_where=_NOT_REMOVED),
    sa.Index("products_removed", "store_id", "sku", postgresql_where=sa.text("removed")),
    sa.Index(
        "products_continued",
        "continues",
        unique=True,
        postgresql_where=sa.text("continues IS NOT NULL"),
    ),
)

# For each store, or member of one, the columns chosen for its last few kinds of file.
import_choices = sa.Table("import_choices", metadata, key(), required("files", sa.JSON))
# The products that an import took off sale, and so may put back.
withdrawn_products = sa.Table("withdrawn_products", metadata, key())

history_gaps = table_of(store.HistoryGap, "history_gaps", metadata)

STORE_LISTINGS = Copies("store", store.Store, stores)
PRODUCT_LISTINGS = Copies("product", product.Product, products)

STORES = Streams(
    "store",
    store.Store,
    stream_tables("store", metadata),
    events=[
        Stored("created", store.StoreCreated),
        Stored("described", store.StoreDescribed),
        Stored("owner-changed", store.OwnerChanged),
        Stored("participation-changed", store.ParticipationChanged),
        Stored("email-changed", store.EmailChanged),
        Stored("member-changed", store.MemberChanged),
        Stored("seller-described", store.SellerDescribed),
        Stored("payout-account-changed", store.PayoutAccountChanged),
        Stored("bank-account-changed", store.BankAccountChanged),
        Stored("scale-set", store.ScaleSet),
        # Revision 2 added `version`.
        Stored("commission-set", store.Commission, only_gained_defaults),
    ],
    evolve=store.evolve_store,
    snapshot_revision=5,
)

HISTORY_GAPS = Rows("history gap", store.HistoryGap, history_gaps)

product_streams, product_events = stream_tables("product", metadata)

PRODUCTS = Streams(
    "product",
    product.Product,
    (product_streams, product_events),
    events=[
        # Revision 2 added the presentation and the first count, 3 the terms, and 4 `continues`.
        Stored("added", product.ProductAdded, *[only_gained_defaults] * 3),
        Stored("described", product.ProductDescribed),
        Stored("presented", product.ProductPresented),
        Stored("terms-set", ProductTerms),
        Stored("repriced", product.Repriced),
        Stored("removed", product.ProductRemoved),
    ],
    evolve=product.evolve_product,
    snapshot_revision=4,
)
