"""What a layout is, and what the columns mean in the plain ones."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from datetime import date
from typing import ClassVar

from mallbots_stores.importing.cells import terms
from mallbots_stores.importing.cells.presentation import addresses_in, category_in, options_of
from mallbots_stores.importing.entries import Cells, Draft, Skipped


class Layout(ABC):
    """Reads one file's rows, in order. `columns` gives each field's headings, the best first."""

    name: ClassVar[str]
    columns: ClassVar[Mapping[str, tuple[str, ...]]]
    required: ClassVar[tuple[str, ...]] = ("sku", "name", "price")
    # The columns of presentation and terms. If a file has two of one name, both are ignored.
    extras: ClassVar[Mapping[str, tuple[str, ...]]]

    def __init__(self, today: date) -> None:
        self.today = today

    @abstractmethod
    def read(self, cells: Cells) -> Draft | Skipped:
        """The product in this row, or why the row is passed over."""

    def complete(self, draft: Draft) -> str | None:
        """Once every row is read, fill in what other rows say. Returns any reason to skip it."""
        return None


class Plain(Layout):
    name = "plain"
    extras: ClassVar = {
        "category": ("category",),
        "images": ("images", "image"),
        "group": ("group",),
        "options": ("options",),
        **terms.COLUMNS,
    }
    columns: ClassVar = extras | {
        "sku": ("sku",),
        "name": ("name", "product name", "title"),
        "price": ("price", "unit price"),
        "description": ("description",),
        "stock": ("stock", "on hand", "quantity", "qty"),
        "currency": ("currency",),
    }

    def read(self, cells: Cells) -> Draft:
        stock = cells.get("stock", "")
        draft = Draft(cells["sku"], cells["name"], cells["price"], cells.get("description"), stock)
        if "category" in cells:
            draft.presentation = draft.presentation._replace(
                category=category_in(cells["category"])
            )
        if "images" in cells:
            draft.presentation = draft.presentation._replace(images=addresses_in(cells["images"]))
        # Alone, a column called "group" is more likely to hold a kind of goods.
        if "group" in cells and "options" in cells:
            pairs = (option.rpartition(":") for option in cells["options"].split(";"))
            options = options_of((name, value) for name, _, value in pairs)
            draft.presentation = draft.presentation._replace(group=cells["group"], options=options)
        return draft


class Prices(Layout):
    """New prices, and perhaps counts, of products that are on sale already."""

    name = "prices"
    required = ("sku", "price")
    extras: ClassVar = {}
    columns: ClassVar = {f: Plain.columns[f] for f in ("sku", "price", "stock", "currency")}

    def read(self, cells: Cells) -> Draft:
        return Draft(cells["sku"], None, cells.get("price"), None, cells.get("stock", ""))


class Counts(Prices):
    name = "counts"
    required = ("sku", "stock")
    columns: ClassVar = {field: Plain.columns[field] for field in required}
