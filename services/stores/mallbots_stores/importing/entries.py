"""A row of a file on its way to a product: first a Draft, then an Entry, or else Skipped."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from mallbots_stores.products.domain import Options

MAX_NAME = 200

Cells = dict[str, str]
# Those of a product's terms that a row gives, by name: as text in a Draft, and read in an Entry.
StatedTerms = tuple[tuple[str, Any], ...]


class Presentation(NamedTuple):
    """How a product is shown. None: the file does not say, so the product keeps what it has."""

    category: str | None = None
    images: tuple[str, ...] | None = None
    group: str | None = None
    options: Options | None = None


# Rows that say nothing of it share this one, which saves memory in a large file.
NO_PRESENTATION = Presentation()


@dataclass(slots=True)
class Draft:
    """A row's product, still as text. None means that the file has no such column."""

    sku: str
    name: str | None
    price: str | None = ""
    description: str | None = None
    stock: str = ""
    # The shop's own name for the product, which stands in for a blank or shared SKU.
    stand_in: str = ""
    presentation: Presentation = NO_PRESENTATION
    # What the file calls the product of which this is a variant.
    parent: str = ""
    # The shop counts it, though the file may not say how many there are.
    is_tracked: bool = False
    note: str | None = None
    digest: int | None = None
    terms: StatedTerms = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """A row that has been read and checked. With no `name`, it can only change a product."""

    row: int
    sku: str
    name: str | None = None
    price: int | None = None
    description: str | None = None
    stock: int | None = None
    note: str | None = None
    presentation: Presentation = NO_PRESENTATION
    is_tracked: bool = False
    # The hash of its cells, if the file is one of our exports.
    digest: int | None = None
    terms: StatedTerms = ()


@dataclass(frozen=True, slots=True)
class Skipped:
    sku: str
    name: str
    note: str
    # The shop that wrote the file does not sell it.
    is_hidden: bool = False
