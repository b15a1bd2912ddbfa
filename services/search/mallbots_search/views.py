"""What a caller is shown of an order."""

from collections.abc import Collection, Iterator
from datetime import datetime
from decimal import Decimal

from pydantic import Field
from pydantic_core import to_jsonable_python

from mallbots_chassis.http.models import View
from mallbots_mall.fields import SlotView
from mallbots_mall.money import in_major_units
from mallbots_mall.pickup import slot_if_any
from mallbots_search.domain import Substitute
from mallbots_search.messages import OrderChanged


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


class FoundOrder(View):
    id: str
    code: str
    customer_id: str
    customer_name: str | None = Field(description="Null until it arrives, or once it is erased.")
    status: str
    reason: str | None
    reason_detail: str | None
    items: list[FoundItem]
    total: int
    picked_total: int | None
    currency: str
    version: int
    created_at: datetime
    slot: SlotView | None
    shelf: str | None = Field(description="Where it waits at the depot.")
    has_refunds: bool = False
    refunded: int | None = Field(0, description="Null to a store, if others' lines are in it too.")

    @staticmethod
    def of(order: OrderChanged, customer_name: str | None) -> "FoundOrder":
        added = {
            "customer_name": customer_name,
            "items": [vars(line) | vars(line.terms) for line in order.items],
            "slot": slot_if_any(order.slot_id),
        }
        return FoundOrder.model_validate(vars(order) | added)

    def narrow_to(self, store_ids: Collection[str]) -> None:
        """Leave only what a merchant may see. The detail of a reason can name others' products."""
        if self.has_refunds and any(item.store_id not in store_ids for item in self.items):
            self.refunded = None
        self.items = [item for item in self.items if item.store_id in store_ids]
        self.total = sum(item.amount for item in self.items)
        if self.picked_total is not None:
            self.picked_total = sum(item.picked_amount or 0 for item in self.items)
        self.reason_detail = None

    def rows(self) -> Iterator[list[object]]:
        """A row of `COLUMNS` for each line."""
        order = vars(self) | {
            "order_id": self.id,
            "created_at": to_jsonable_python(self.created_at),
        }
        for item in self.items:
            other = item.substitute
            cells = order | vars(item) | {"substitute": other and other.name}
            cells["substitute_quantity"] = other and other.quantity
            yield [cells[column] for column in COLUMNS]

    def rows_for_people(self) -> Iterator[list[object]]:
        """A row of `COLUMNS_FOR_PEOPLE` for each line. A column of amounts can be summed."""

        def major(amount: int | None) -> Decimal | None:
            return None if amount is None else in_major_units(amount, self.currency)

        refunded: object = "in part" if self.refunded is None else major(self.refunded)
        for item in self.items:
            yield [
                *(self.code, f"{self.created_at:%Y-%m-%d %H:%M}", self.status, self.customer_name),
                *(item.store_name, item.sku, item.name, major(item.unit_price), item.quantity),
                *(major(item.amount), item.picked, major(item.picked_amount)),
                *(refunded if item is self.items[0] else None, self.currency),
                "g" if item.unit == "kg" else "each",
                f"{other.quantity} x {other.name}" if (other := item.substitute) else None,
            ]


COLUMNS_FOR_PEOPLE = (
    *("Order", "Placed (UTC)", "Status", "Customer", "Store", "SKU", "Product", "Price", "Ordered"),
    *("Amount ordered", "Picked", "Amount picked", "Refunded on the order", "Currency"),
    *("Counted in", "Substitute"),
)
# A new column goes last, since a program may read them by position.
COLUMNS = (
    *("order_id", "code", "created_at", "status", "reason"),
    *("customer_id", "customer_name", "store_id", "store_name"),
    *("product_id", "name", "unit_price", "quantity", "picked"),
    *("total", "picked_total", "currency"),
    *("line_id", "amount", "picked_amount", "unit", "substitute", "substitute_quantity"),
)
