"""An order's line, in each form that it takes from Kafka to an answer.

Search has no rule about a line, so a field that it only shows is added here and nowhere else.
"""

from dataclasses import dataclass, replace

from pydantic import BaseModel, Field

from mallbots_chassis.http.models import View
from mallbots_chassis.storage.stored import Revised, Revision
from mallbots_mall.money import line_amount


@dataclass(frozen=True)
class Substitute:
    product_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int


@dataclass(frozen=True)
class Item:
    line_id: str
    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int
    picked: int | None
    picked_amount: int | None
    unit: str = "each"
    note: str | None = None
    substitute: Substitute | None = None


class Terms(BaseModel):
    unit: str = "each"
    note: str | None = None


class OrderedItem(BaseModel):
    """As ordering publishes it. Release 0.1.0 sends no `line_id` and no amounts."""

    line_id: str | None = None
    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int | None = None
    picked: int | None
    picked_amount: int | None = None
    terms: Terms = Terms()
    substitute: Substitute | None = None

    def item(self) -> Item:
        amount, picked_amount = self.amount, self.picked_amount
        if amount is None:
            amount, picked_amount = _amounts(self.unit_price, self.quantity, self.picked)
        return Item(
            line_id=self.line_id or self.product_id,
            product_id=self.product_id,
            store_id=self.store_id,
            name=self.name,
            unit_price=self.unit_price,
            quantity=self.quantity,
            amount=amount,
            picked=self.picked,
            picked_amount=picked_amount,
            unit=self.terms.unit,
            note=self.terms.note,
            substitute=self.substitute,
        )


@dataclass(frozen=True)
class ItemV1:
    """As release 0.1.0 stores it: known by its product, and costing price times quantity."""

    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int
    picked: int | None

    @staticmethod
    def of(item: Item) -> "ItemV1":
        return ItemV1(
            product_id=item.product_id,
            store_id=item.store_id,
            name=item.name,
            unit_price=item.unit_price,
            quantity=item.quantity,
            picked=item.picked,
        )

    def item(self) -> Item:
        amount, picked_amount = _amounts(self.unit_price, self.quantity, self.picked)
        return Item(
            line_id=self.product_id,
            product_id=self.product_id,
            store_id=self.store_id,
            name=self.name,
            unit_price=self.unit_price,
            quantity=self.quantity,
            amount=amount,
            picked=self.picked,
            picked_amount=picked_amount,
        )


@dataclass(frozen=True)
class ItemV2:
    """Release 0.1.0 would ignore the id and the amounts. It fails for want of `name` instead."""

    line_id: str
    product_id: str
    store_id: str
    product_name: str
    unit_price: int
    quantity: int
    amount: int
    picked: int | None
    picked_amount: int | None

    @staticmethod
    def of(item: Item) -> "ItemV2":
        return ItemV2(
            line_id=item.line_id,
            product_id=item.product_id,
            store_id=item.store_id,
            product_name=item.name,
            unit_price=item.unit_price,
            quantity=item.quantity,
            amount=item.amount,
            picked=item.picked,
            picked_amount=item.picked_amount,
        )

    def item(self) -> Item:
        return Item(
            line_id=self.line_id,
            product_id=self.product_id,
            store_id=self.store_id,
            name=self.product_name,
            unit_price=self.unit_price,
            quantity=self.quantity,
            amount=self.amount,
            picked=self.picked,
            picked_amount=self.picked_amount,
        )


@dataclass(frozen=True)
class ItemV3(ItemV2):
    unit: str
    note: str | None
    substitute: Substitute | None

    @staticmethod
    def of(item: Item) -> "ItemV3":
        named = item.line_id, item.product_id, item.store_id, item.name
        priced = item.unit_price, item.quantity, item.amount
        picked = item.picked, item.picked_amount
        return ItemV3(*named, *priced, *picked, item.unit, item.note, item.substitute)

    def item(self) -> Item:
        return replace(super().item(), unit=self.unit, note=self.note, substitute=self.substitute)


STORED_ITEM = Revised(
    "line",
    Item,
    Revision(ItemV1, read=ItemV1.item, write=ItemV1.of),
    Revision(ItemV2, read=ItemV2.item, write=ItemV2.of),
    Revision(ItemV3, read=ItemV3.item, write=ItemV3.of),
)


class FoundItem(View):
    line_id: str
    product_id: str
    store_id: str
    store_name: str | None = None
    sku: str | None = Field(None, description="The product's as it is now.")
    name: str
    unit_price: int
    quantity: int
    amount: int = Field(description="What the line costs as ordered.")
    picked: int | None
    picked_amount: int | None = Field(description="What the picked goods cost, once they are.")
    unit: str = Field(description="each, or kg: the price is a kilogram's, and quantities grams.")
    note: str | None
    substitute: Substitute | None = Field(description="Its amount is part of `picked_amount`.")

    @staticmethod
    def of(item: Item) -> "FoundItem":
        return FoundItem(
            line_id=item.line_id,
            product_id=item.product_id,
            store_id=item.store_id,
            name=item.name,
            unit_price=item.unit_price,
            quantity=item.quantity,
            amount=item.amount,
            picked=item.picked,
            picked_amount=item.picked_amount,
            unit=item.unit,
            note=item.note,
            substitute=item.substitute,
        )


def _amounts(unit_price: int, quantity: int, picked: int | None) -> tuple[int, int | None]:
    picked_amount = None if picked is None else line_amount(unit_price, picked)
    return line_amount(unit_price, quantity), picked_amount
