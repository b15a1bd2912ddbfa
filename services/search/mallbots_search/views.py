"""What a caller is shown of an order."""

from collections.abc import Collection, Iterator
from datetime import datetime

from pydantic import Field

from mallbots_chassis.http.models import View


class FoundItem(View):
    product_id: str
    store_id: str
    store_name: str | None = None
    name: str
    unit_price: int
    quantity: int
    picked: int | None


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

    def narrow_to(self, store_ids: Collection[str]) -> None:
        """Leave only what a merchant may see. The detail of a reason can name others' products."""
        self.items = [item for item in self.items if item.store_id in store_ids]
        self.total = sum(item.unit_price * item.quantity for item in self.items)
        if self.picked_total is not None:
            self.picked_total = sum(item.unit_price * (item.picked or 0) for item in self.items)
        self.reason_detail = None

    def rows(self) -> Iterator[list[object]]:
        order = self.model_dump(mode="json", exclude={"items"}) | {"order_id": self.id}
        for item in self.items:
            cells = order | vars(item)
            yield [cells[column] for column in COLUMNS]


COLUMNS = (
    *("order_id", "code", "created_at", "status", "reason", "customer_id", "customer_name"),
    *("store_id", "store_name", "product_id", "name", "unit_price", "quantity", "picked"),
    *("total", "picked_total", "currency"),
)
