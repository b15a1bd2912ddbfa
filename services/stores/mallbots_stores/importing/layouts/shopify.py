"""What the columns of Shopify's product export mean."""

from datetime import date
from typing import ClassVar

from mallbots_stores.importing.cells.markup import text_of
from mallbots_stores.importing.cells.presentation import addresses_in, category_in, options_of
from mallbots_stores.importing.entries import MAX_NAME, Cells, Draft, Presentation, Skipped
from mallbots_stores.importing.faults import BadCell
from mallbots_stores.importing.layouts.plain import Layout
from mallbots_stores.products.domain import MAX_IMAGES


class Shopify(Layout):
    name = "shopify"
    extras: ClassVar = {
        "barcode": ("variant barcode", "barcode"),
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
        "published": ("published", "published on online store"),
        "gift card": ("gift card",),
        "policy": ("variant inventory policy", "continue selling when out of stock"),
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
        # By handle, from a product's first row: its title, description and why it is not sold.
        self._products: dict[str, tuple[str, str | None, str]] = {}
        # By handle, the category and the options' names, and the pictures from all its rows.
        self._presentations: dict[str, tuple[str | None, list[str]]] = {}
        self._images: dict[str, tuple[str, ...]] = {}

    def complete(self, draft: Draft) -> None:
        if draft.presentation.images is not None:
            images = draft.presentation.images + self._images.get(draft.parent, ())
            draft.presentation = draft.presentation._replace(images=images)

    def read(self, cells: Cells) -> Draft | Skipped:
        # The apostrophe keeps a SKU's leading zeros in a spreadsheet.
        handle, sku = cells["handle"], cells["sku"].removeprefix("'")
        if cells["name"]:
            description = text_of(cells["description"]) if "description" in cells else None
            # Cut, since every variant copies it; what is left is still refused as too long.
            title = cells["name"][: MAX_NAME + 1]
            self._products[handle] = title, description, _why_not_sold(cells)
        self._note_presentation(handle, cells)
        title, description, why_not = self._products.get(handle, ("", None, ""))
        values = [cells.get(f"option {number}", "") for number in (1, 2, 3)]
        options = [value for value in values if value.lower() not in ("", "default title")]
        name = f"{title} - {' / '.join(options)}" if options else title
        if not cells["price"]:
            is_variant = sku or any(values)
            return Skipped(sku, name, "it has no price" if is_variant else "it only adds an image")
        if why_not:
            return Skipped(sku, name, why_not, is_hidden=True)
        if not (title and handle):
            raise BadCell("handle", handle, "has no title in this row or one above")
        stock = cells.get("stock", "").removeprefix("'")
        # An untracked variant sells on whatever its count, which stays at zero or sinks below.
        if cells.get("tracker") == "" and stock.startswith(("0", "-")):
            stock = ""
        category, names = self._presentations[handle]
        presentation = Presentation(
            category=category,
            images=addresses_in(cells.get("variant image", "")) if "image" in cells else None,
            group=handle if options else "",
            options=options_of(zip(names, values, strict=True)) if options else (),
        )
        stand_in = "/".join([handle, *options])
        sells_on = cells.get("policy", "").lower() in ("continue", "true")
        is_tracked = bool(cells.get("tracker")) and not sells_on
        price = cells["price"]
        return Draft(
            sku, name, price, description, stock, stand_in, presentation, handle, is_tracked
        )

    def _note_presentation(self, handle: str, cells: Cells) -> None:
        if cells["name"]:
            # The type is the shop's own word. The category is from Shopify's long list.
            kinds = [cells[field] for field in ("type", "category") if field in cells]
            category = category_in(next(filter(None, kinds), "")) if kinds else None
            names = [cells.get(f"option {n} name") or f"Option {n}" for n in (1, 2, 3)]
            self._presentations[handle] = category, names
        if cells.get("image"):
            more = *self._images.get(handle, ()), cells["image"]
            self._images[handle] = more[:MAX_IMAGES]


def _why_not_sold(cells: Cells) -> str:
    if (status := cells.get("status", "").lower()) in ("draft", "archived", "unlisted"):
        return f"its status is {status}"
    if cells.get("published", "").lower() == "false":
        return "it is not published"
    return "it is a gift card" if cells.get("gift card", "").lower() == "true" else ""
