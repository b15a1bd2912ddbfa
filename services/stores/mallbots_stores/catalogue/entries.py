"""What a row of any layout comes to."""

from dataclasses import dataclass
from typing import NamedTuple

from mallbots_stores.domain import Options

MAX_NAME = 200
MAX_DESCRIPTION = 20_000

Cells = dict[str, str]


class Look(NamedTuple):
    """None means that the file does not say, so that the product keeps what it has."""

    category: str | None = None
    images: tuple[str, ...] | None = None
    group: str | None = None
    options: Options | None = None


NO_LOOK = Look()


@dataclass(slots=True)
class Draft:
    """A row's product, still as text. A `description` of None means that the file has none."""

    sku: str
    name: str
    price: str = ""
    description: str | None = None
    stock: str = ""
    # The shop's own name for the product, which stands in for a blank or shared SKU.
    stand_in: str = ""
    look: Look = NO_LOOK
    # What the file calls the product of which this is a variant.
    parent: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    row: int
    sku: str
    name: str
    price: int
    description: str | None
    stock: int | None
    note: str | None
    look: Look = NO_LOOK


@dataclass(frozen=True, slots=True)
class Skipped:
    sku: str
    name: str
    note: str
