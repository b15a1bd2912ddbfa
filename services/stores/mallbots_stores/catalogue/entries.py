"""What a row of any layout comes to."""

from dataclasses import dataclass

MAX_NAME = 200
MAX_DESCRIPTION = 20_000

Cells = dict[str, str]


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


@dataclass(frozen=True, slots=True)
class Entry:
    row: int
    sku: str
    name: str
    price: int
    description: str | None
    stock: int | None
    note: str | None


@dataclass(frozen=True, slots=True)
class Skipped:
    sku: str
    name: str
    note: str
