"""Finding a store's products by SKU. Two that look the same are the same."""

import unicodedata
from collections.abc import Collection

import sqlalchemy as sa

from mallbots_chassis.storage.repository import ANY_OF_IDS
from mallbots_chassis.storage.transaction import Transaction
from mallbots_stores.domain import Product
from mallbots_stores.tables import PRODUCT_LISTINGS, products

# Copying from a web page brings these along, and nobody can see them.
_INVISIBLE = str.maketrans("", "", "\u00ad\u200b\u200e\u200f\u2060\ufeff")
_OF_THE_STORE = products.c.store_id == sa.bindparam("store"), ~products.c.removed
_BY_SKUS = PRODUCT_LISTINGS.select.where(*_OF_THE_STORE, products.c.sku == ANY_OF_IDS)
_WITH_ZEROS = sa.select(products.c.sku, products.c.name).where(
    *_OF_THE_STORE, products.c.sku.regexp_match("^0[0-9]+$")
)


def as_seen(sku: str) -> str:
    return sku if sku.isascii() else unicodedata.normalize("NFC", sku.translate(_INVISIBLE))


def find(tx: Transaction, store_id: str, skus: Collection[str]) -> dict[str, Product]:
    """By the SKU as it was given. Where release 0.1.0 let twins in, an exact match wins."""
    forms = {sku: (sku, seen := as_seen(sku), unicodedata.normalize("NFD", seen)) for sku in skus}
    asked = {"store": store_id, "ids": list({form for each in forms.values() for form in each})}
    stored = {row.sku: PRODUCT_LISTINGS.parse(row) for row in tx.execute(_BY_SKUS, asked)}
    matches = {sku: [stored[f] for f in each if f in stored] for sku, each in forms.items()}
    return {sku: found[0] for sku, found in matches.items() if found}


def with_leading_zeros(tx: Transaction, store_id: str) -> dict[str, tuple[str, str]]:
    """The SKU and name of each such product, by what a spreadsheet leaves of that SKU."""
    rows = tx.execute(_WITH_ZEROS, {"store": store_id})
    return {row.sku.lstrip("0"): (row.sku, row.name) for row in rows}
