"""What stores stores: the events, and a catalogue projected from them in the same transaction."""

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from mallbots_chassis.ids import id_of
from mallbots_chassis.storage.columns import Id, key, optional, required
from mallbots_chassis.storage.rows import Copies
from mallbots_chassis.storage.stored import Stored
from mallbots_chassis.storage.streams import Streams, stream_tables
from mallbots_mall.money import ONCE_IN_WHOLE_UNITS
from mallbots_stores import domain, stored
from mallbots_stores.domain import Product, Store, TrustedPrice

metadata = sa.MetaData()

stores = sa.Table(
    "stores",
    metadata,
    key(),
    required("name", sa.Text),
    required("location", sa.Text),
    optional("owner", sa.Text),
    required("participating", sa.Boolean),
    required("version", sa.Integer),
    optional("email", sa.Text),
    required("members", JSONB, server_default="{}"),
    optional("legal_name", sa.Text),
    optional("address", sa.Text),
    optional("tax_number", sa.Text),
    optional("payout_account", sa.Text),
    required("commissions", JSONB, server_default="[]"),
    sa.Index("stores_by_member", "members", postgresql_using="gin"),
)

# With literals, since Postgres cannot match a query's parameters to a partial index.
MAY_BE_OLD = sa.text(
    "NOT removed AND price > 0 AND currency IN "
    f"({', '.join(map(repr, sorted(ONCE_IN_WHOLE_UNITS)))})"
)
NOT_INDEXED = sa.text("indexed_version < version")
_ON_SALE = sa.text("NOT removed")

products = sa.Table(
    "products",
    metadata,
    key(),
    required("store_id", Id),
    required("sku", sa.Text),
    required("name", sa.Text),
    optional("description", sa.Text),
    required("price", sa.Integer),
    required("currency", sa.Text),
    required("removed", sa.Boolean),
    required("version", sa.Integer),
    optional("category", sa.Text),
    required("images", sa.JSON, server_default="[]"),
    optional("group", sa.Text),
    required("options", sa.JSON, server_default="[]"),
    optional("first_count", sa.Integer),
    required("terms", JSONB, server_default="{}"),
    optional("continues", Id),
    optional("name_words", sa.Text),
    optional("words", sa.Text),
    required("indexed_version", sa.Integer, server_default="0"),
    sa.Index("products_not_indexed", "id", postgresql_where=NOT_INDEXED),
    sa.Index("products_by_category", "category", "store_id", postgresql_where=_ON_SALE),
    sa.Index("products_by_group", "group", "store_id", "price", "id", postgresql_where=_ON_SALE),
    sa.Index(
        "products_by_words",
        "words",
        postgresql_using="gin",
        postgresql_ops={"words": "gin_trgm_ops"},
    ),
    sa.Index("products_by_store", "store_id", "id"),
    sa.Index("products_maybe_old", "id", postgresql_where=MAY_BE_OLD),
    sa.Index("products_sku", "store_id", "sku", unique=True, postgresql_where=_ON_SALE),
    sa.Index("products_removed", "store_id", "sku", postgresql_where=sa.text("removed")),
    sa.Index(
        "products_continued",
        "continues",
        unique=True,
        postgresql_where=sa.text("continues IS NOT NULL"),
    ),
    sa.Index(
        "products_by_text",
        "name",
        "sku",
        postgresql_using="gin",
        postgresql_ops={"name": "gin_trgm_ops", "sku": "gin_trgm_ops"},
    ),
)

trusted_prices = sa.Table(
    "trusted_prices",
    metadata,
    key(),
    required("price", sa.Integer),
    required("currency", sa.Text),
    required("version", sa.Integer),
)

TRUSTED_PRICES = Copies("trusted price", TrustedPrice, trusted_prices)
STORE_LISTINGS = Copies("store", Store, stores)
PRODUCT_LISTINGS = Copies("product", Product, products)


def owner_id(store: Store) -> str | None:
    return id_of(store.owner) if store.owner else None


def member_ids(store: Store) -> dict[str, str]:
    return {id_of(subject): role for subject, role in store.members.items()}


STORES = Streams(
    "store",
    Store,
    stream_tables("store", metadata),
    events=[
        Stored("created", domain.StoreCreated),
        Stored("described", domain.StoreDescribed),
        Stored("owner-changed", domain.OwnerChanged),
        Stored("participation-changed", domain.ParticipationChanged),
        Stored("email-changed", domain.EmailChanged),
        Stored("member-changed", domain.MemberChanged),
        Stored("seller-described", domain.SellerDescribed),
        Stored("payout-account-changed", domain.PayoutAccountChanged),
        Stored("commission-set", domain.Commission),
    ],
    evolve=domain.evolve_store,
    snapshot_revision=2,
)

product_streams, product_events = stream_tables("product", metadata)

PRODUCTS = Streams(
    "product",
    Product,
    (product_streams, product_events),
    events=[
        stored.ADDED,
        Stored("described", domain.ProductDescribed),
        Stored("presented", domain.ProductPresented),
        Stored("terms-set", domain.Terms),
        Stored("repriced", domain.Repriced),
        Stored("removed", domain.ProductRemoved),
    ],
    evolve=domain.evolve_product,
    snapshot_revision=4,
)
