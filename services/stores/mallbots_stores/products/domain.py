"""A product, folded from its events, and the limits of its fields."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, get_args

from mallbots_chassis.mapping import map_to
from mallbots_chassis.refusal import Invalid, Refusal
from mallbots_mall.catalogue import ProductTerms

MAX_DESCRIPTION = 20_000
# Depot's own limit, checked here so that a product is never added with a count that it refuses.
MAX_COUNT = 1_000_000_000
MAX_IMAGES = 20
MAX_ADDRESS = 2000
MAX_OPTIONS = 10
MAX_AGE = 99
BARCODE = r"^[!-~]{1,64}$"
# A web address with no login in it, or one of the console's own pictures.
ADDRESS = r"^(https?://[^\s/@\\?#]+(/\S*)?|/static/pictures/[a-z0-9-]+\.svg)$"

# Copying from a web page brings these characters along, and nobody can see them.
_INVISIBLE = str.maketrans("", "", "\u00ad\u200b\u200e\u200f\u2060\ufeff")


class SkuTaken(Refusal):
    """Another product of this store has that SKU."""

    code = "sku_taken"


# What tells a variant from the rest of its group, in the order shown: (("Size", "M"), ...).
Options = tuple[tuple[str, str], ...]

DEFAULT_TERMS = ProductTerms()


@dataclass(frozen=True, kw_only=True)
class ProductAdded:
    id: str
    store_id: str
    sku: str
    name: str
    description: str | None = None
    price: int
    currency: str
    category: str | None = None
    images: tuple[str, ...] = ()
    group: str | None = None
    options: Options = ()
    # The stock with which it was added. Depot starts from this, and keeps the count from then on.
    first_count: int | None = None
    terms: ProductTerms = DEFAULT_TERMS
    # The removed product that had its SKU. They are the same goods, so depot keeps one shelf.
    continues: str | None = None


@dataclass(frozen=True)
class ProductPresented:
    category: str | None
    images: tuple[str, ...]
    group: str | None
    options: Options


@dataclass(frozen=True)
class ProductDescribed:
    sku: str
    name: str
    description: str | None


@dataclass(frozen=True)
class Repriced:
    price: int
    currency: str


@dataclass(frozen=True)
class ProductRemoved:
    pass


# Each of these events sets the product's fields of the same names.
_FieldsSet = ProductDescribed | ProductPresented | Repriced
# As an event, the terms are set all at once.
ProductChange = _FieldsSet | ProductTerms | ProductRemoved


@dataclass(frozen=True, kw_only=True)
class Product(ProductAdded):
    removed: bool = False
    version: int = 1

    def change(self, **values: Any) -> list[ProductChange]:
        """The events that give the product's fields these values."""
        wanted = replace(self, **values)
        if wanted.terms.unit != self.terms.unit:
            # Its count, and the quantities in baskets, would come to mean something else.
            raise Invalid(("unit", "it cannot change: remove the product, and add it again"))
        candidates = [*(map_to(kind, wanted) for kind in get_args(_FieldsSet)), wanted.terms]
        return [event for event in candidates if evolve_product(self, event) != self]

    def remove(self) -> list[ProductChange]:
        return [] if self.removed else [ProductRemoved()]


def evolve_product(product: Product, event: ProductChange) -> Product:
    match event:
        case ProductTerms():
            return replace(product, terms=event)
        case ProductRemoved():
            return replace(product, removed=True)
        case _:
            return replace(product, **vars(event))


def normal_sku(sku: str) -> str:
    """The one spelling of all the SKUs that look the same as this one."""
    return sku if sku.isascii() else unicodedata.normalize("NFC", sku.translate(_INVISIBLE))


def title_of(names: Sequence[str], group: str) -> str:
    """The words with which every variant's name begins: "Shirt" of "Shirt - S" and "Shirt - M"."""
    if len(names) == 1:
        return names[0]
    columns = zip(*(name.split() for name in names), strict=False)
    shared = " ".join(words[0] for words in takewhile(lambda w: len(set(w)) == 1, columns))
    # Variants that all have one colour share more than the title.
    if " - " in shared and not shared.endswith(" -"):
        shared = shared.rpartition(" - ")[0]
    return shared.rstrip(" -\u2013,/:(") or group
