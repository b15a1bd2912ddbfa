"""What a row of any layout comes to."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from mallbots_stores.domain import Options

MAX_NAME = 200
MAX_DESCRIPTION = 20_000

Cells = dict[str, str]
# Those of a product's terms that a row gives, by name: as text in a Draft, and read in an Entry.
Stated = tuple[tuple[str, Any], ...]


class Look(NamedTuple):
    """None means that the file does not say, so that the product keeps what it has."""

    category: str | None = None
    images: tuple[str, ...] | None = None
    group: str | None = None
    options: Options | None = None


NO_LOOK = Look()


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
    look: Look = NO_LOOK
    # What the file calls the product of which this is a variant.
    parent: str = ""
    # The shop counts it, though the file may not say how many there are.
    is_tracked: bool = False
    note: str | None = None
    digest: int | None = None
    terms: Stated = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """With no `name`, it can change a product and cannot add one."""

    row: int
    sku: str
    name: str | None
    price: int | None
    description: str | None
    stock: int | None
    note: str | None
    look: Look = NO_LOOK
    is_tracked: bool = False
    # Of its cells, if the file is one of our exports.
    digest: int | None = None
    terms: Stated = ()


@dataclass(frozen=True, slots=True)
class Skipped:
    sku: str
    name: str
    note: str
    # The shop that wrote the file does not sell it.
    is_hidden: bool = False
