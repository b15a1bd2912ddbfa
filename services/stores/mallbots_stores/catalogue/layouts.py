"""What the columns mean in a plain file, and in each shop's export."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from datetime import date
from typing import ClassVar

from mallbots_stores.catalogue.entries import MAX_NAME, NO_LOOK, Cells, Draft, Look, Skipped
from mallbots_stores.catalogue.faults import BadCell
from mallbots_stores.catalogue.looks import addresses_in, category_in, options_of
from mallbots_stores.catalogue.markup import text_of, unescaped
from mallbots_stores.presentation import MAX_IMAGES, MAX_OPTIONS


class Layout(ABC):
    """Reads one file's rows, in order. `columns` gives each field's headings, the best first."""

    name: ClassVar[str]
    columns: ClassVar[Mapping[str, tuple[str, ...]]]
    required: ClassVar[tuple[str, ...]] = ("sku", "name", "price")
    # The columns of a product's look. Two of one name are both ignored, and refuse no file.
    extras: ClassVar[Mapping[str, tuple[str, ...]]]

    def __init__(self, today: date) -> None:
        self.today = today

    @abstractmethod
    def read(self, cells: Cells) -> Draft | Skipped:
        """The product in this row, or why the row is passed over."""

    def complete(self, draft: Draft) -> None:  # noqa: B027
        """Once every row is read, add what the other rows say of this one."""


class Plain(Layout):
    name = "plain"
    extras: ClassVar = {
        "category": ("category",),
        "images": ("images", "image"),
        "group": ("group",),
        "options": ("options",),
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
            draft.look = draft.look._replace(category=category_in(cells["category"]))
        if "images" in cells:
            draft.look = draft.look._replace(images=addresses_in(cells["images"]))
        # Alone, a column called "group" is more likely to hold a kind of goods.
        if "group" in cells and "options" in cells:
            pairs = (option.rpartition(":") for option in cells["options"].split(";"))
            options = options_of((name, value) for name, _, value in pairs)
            draft.look = draft.look._replace(group=cells["group"], options=options)
        return draft


class WooCommerce(Layout):
    name = "woocommerce"
    extras: ClassVar = {
        "categories": ("categories",),
        "images": ("images",),
        "parent": ("parent",),
        **{f"option {n} name": (f"attribute {n} name",) for n in range(1, MAX_OPTIONS + 1)},
        **{f"option {n}": (f"attribute {n} value (s)",) for n in range(1, MAX_OPTIONS + 1)},
    }
    columns: ClassVar = extras | {
        "id": ("id",),
        "type": ("type",),
        "sku": ("sku",),
        "name": ("name",),
        "published": ("published",),
        "summary": ("short description",),
        "description": ("description",),
        "sale starts": ("date sale price starts",),
        "sale ends": ("date sale price ends",),
        "in stock": ("in stock?",),
        "stock": ("stock",),
        "sale price": ("sale price",),
        "price": ("regular price",),
    }

    def __init__(self, today: date) -> None:
        super().__init__(today)
        # By each name that a variation's Parent may hold: the SKU, or "id:" and the ID.
        self._parents: dict[str, Look] = {}

    def complete(self, draft: Draft) -> None:
        """A variation's own row has no category, and at most one picture."""
        if parent := self._parents.get(draft.parent):
            own = draft.look
            images = own.images if parent.images is None else (*(own.images or ()), *parent.images)
            group = parent.group or draft.parent
            draft.look = Look(own.category or parent.category, images, group, own.options)
        elif draft.parent:
            # Its parent is not in this file, which therefore does not say what its category is.
            draft.look = draft.look._replace(category=None, images=draft.look.images or None)

    def read(self, cells: Cells) -> Draft | Skipped:
        # It puts an apostrophe before whatever a spreadsheet would take for a formula.
        cells = {
            field: text[1:] if text[:2] in ("'=", "'+", "'-", "'@") else text
            for field, text in cells.items()
        }
        sku, name = cells["sku"], unescaped(cells["name"])
        if re.search(r"\b(variable|grouped)\b", cells.get("type", ""), re.I):
            names = [name for name in (sku, f"id:{cells.get('id', '')}") if name]
            self._parents |= dict.fromkeys(names, self._look(cells)._replace(group=names[0]))
            return Skipped(sku, name, "it is a parent, whose products have rows of their own")
        if cells.get("published", "").lower() in ("0", "-1", "2", "false"):
            return Skipped(sku, name, "it is not published")
        price = cells["sale price"] if self._on_sale(cells) else cells["price"]
        if not price:
            return Skipped(sku, name, "it has no price")
        description = None
        if "description" in cells:
            markup = cells["description"] or cells.get("summary", "")
            description = text_of(re.sub(r"\\(\\?)n", lambda m: "\\n" if m[1] else "\n", markup))
        stock = cells.get("stock", "")
        if not stock or stock.lower() == "parent":
            stock = "0" if cells.get("in stock", "").lower() in ("0", "false") else ""
        stand_in = f"woo-{cells['id']}" if cells.get("id") else ""
        look = self._look(cells)
        return Draft(sku, name, price, description, stock, stand_in, look, look.group or "")

    def _look(self, cells: Cells) -> Look:
        look = NO_LOOK
        if "categories" in cells:
            # Commas divide categories, unless they have a backslash. The first one is kept.
            first = re.split(r"(?<!\\),", cells["categories"], maxsplit=1)[0].replace("\\,", ",")
            look = look._replace(category=category_in(unescaped(first)))
        if "images" in cells:
            look = look._replace(images=addresses_in(cells["images"]))
        if cells.get("parent") and re.search(r"\bvariation\b", cells.get("type", ""), re.I):
            options = options_of(
                (
                    unescaped(cells.get(f"option {n} name", "")),
                    unescaped(cells.get(f"option {n}", "")).replace("\\,", ","),
                )
                for n in range(1, MAX_OPTIONS + 1)
            )
            look = look._replace(group=cells["parent"], options=options)
        return look

    def _on_sale(self, cells: Cells) -> bool:
        return bool(cells.get("sale price")) and (
            self._day(cells, "sale starts") <= self.today <= self._day(cells, "sale ends")
        )

    def _day(self, cells: Cells, field: str) -> date:
        text = cells.get(field)
        try:
            return date.fromisoformat(text[:10]) if text else self.today
        except ValueError:
            raise BadCell(f"date the {field}", text or "", "is not like 2026-01-31") from None


class Shopify(Layout):
    name = "shopify"
    extras: ClassVar = {
        "type": ("type", "custom product type"),
        "category": ("product category",),
        "image": ("image src", "product image url"),
        "variant image": ("variant image", "variant image url"),
        **{f"option {n} name": (f"option{n} name",) for n in (1, 2, 3)},
    }
    columns: ClassVar = extras | {
        "handle": ("handle", "url handle"),
        "name": ("title",),
        "description": ("body (html)", "description"),
        "status": ("status",),
        "option 1": ("option1 value",),
        "option 2": ("option2 value",),
        "option 3": ("option3 value",),
        "sku": ("variant sku", "sku"),
        "tracker": ("variant inventory tracker", "inventory tracker"),
        "stock": ("variant inventory qty", "inventory quantity"),
        "price": ("variant price", "price"),
    }
    required = (*Layout.required, "handle")

    def __init__(self, today: date) -> None:
        super().__init__(today)
        # By handle, the title, description and status, which only a product's first row has.
        self._products: dict[str, tuple[str, str | None, str]] = {}
        # By handle, the category and the options' names, and the pictures from all its rows.
        self._looks: dict[str, tuple[str | None, list[str]]] = {}
        self._images: dict[str, tuple[str, ...]] = {}

    def complete(self, draft: Draft) -> None:
        if draft.look.images is not None:
            images = draft.look.images + self._images.get(draft.parent, ())
            draft.look = draft.look._replace(images=images)

    def read(self, cells: Cells) -> Draft | Skipped:
        # The apostrophe keeps a SKU's leading zeros in a spreadsheet.
        handle, sku = cells["handle"], cells["sku"].removeprefix("'")
        if cells["name"]:
            description = text_of(cells["description"]) if "description" in cells else None
            # Cut, since every variant copies it; what is left is still refused as too long.
            title = cells["name"][: MAX_NAME + 1]
            self._products[handle] = title, description, cells.get("status", "").lower()
        self._note_look(handle, cells)
        title, description, status = self._products.get(handle, ("", None, ""))
        values = [cells.get(f"option {number}", "") for number in (1, 2, 3)]
        options = [value for value in values if value.lower() not in ("", "default title")]
        name = f"{title} - {' / '.join(options)}" if options else title
        if not cells["price"]:
            is_variant = sku or any(values)
            return Skipped(sku, name, "it has no price" if is_variant else "it only adds an image")
        if status in ("draft", "archived"):
            return Skipped(sku, name, f"its status is {status}")
        if not (title and handle):
            raise BadCell("handle", handle, "has no title in this row or one above")
        stock = cells.get("stock", "").removeprefix("'")
        # An untracked variant sells on whatever its count, which stays at zero or sinks below.
        if cells.get("tracker") == "" and stock.startswith(("0", "-")):
            stock = ""
        category, names = self._looks[handle]
        look = Look(
            category=category,
            images=addresses_in(cells.get("variant image", "")) if "image" in cells else None,
            group=handle if options else "",
            options=options_of(zip(names, values, strict=True)) if options else (),
        )
        stand_in = "/".join([handle, *options])
        return Draft(sku, name, cells["price"], description, stock, stand_in, look, handle)

    def _note_look(self, handle: str, cells: Cells) -> None:
        if cells["name"]:
            # The type is the shop's own word. The category is from Shopify's long list.
            kinds = [cells[field] for field in ("type", "category") if field in cells]
            category = category_in(next(filter(None, kinds), "")) if kinds else None
            names = [cells.get(f"option {n} name") or f"Option {n}" for n in (1, 2, 3)]
            self._looks[handle] = category, names
        if cells.get("image"):
            more = *self._images.get(handle, ()), cells["image"]
            self._images[handle] = more[:MAX_IMAGES]


LAYOUTS: tuple[type[Layout], ...] = (Shopify, WooCommerce, Plain)
