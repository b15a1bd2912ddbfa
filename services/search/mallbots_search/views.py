"""What a caller is shown of an order."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from pydantic import Field
from pydantic_core import to_jsonable_python

from mallbots_chassis.http.models import View
from mallbots_mall.fields import SlotView
from mallbots_mall.lines import PricedGoods
from mallbots_mall.money import in_major_units
from mallbots_mall.pickup import slot_if_any
from mallbots_search.domain import Substitute
from mallbots_search.messages import InvoiceChanged, OrderChanged, RefundChanged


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
    taken_off: int = Field(0, description="How many stayed at the counter. `picked` is the rest.")
    returned: int = Field(0, description="How many of `picked` have come back.")
    substitute_returned: int = 0
    refunded: int | None = Field(0, description="Null if one of the order's refunds has no shares.")

    def take_off(self, gone: PricedGoods) -> None:
        self.picked_amount = (self.picked_amount or 0) - gone.amount
        if gone.product_id == self.product_id or not (other := self.substitute):
            self.picked = (self.picked or 0) - gone.quantity
        else:
            left = other.quantity - gone.quantity
            less = replace(other, quantity=left, amount=other.amount - gone.amount)
            self.substitute = less if left else None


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
    awaits_hand_over: bool = Field(False, description="It is paid for, and still at the counter.")
    has_refunds: bool = Field(False, description="Whether `refunded` is anything but 0.")
    refunded: int | None = Field(
        0,
        description="What the customer has got back for the lines shown. Null to a store if the "
        "order has others' lines too, and a refund with no shares.",
    )
    borne_by_stores: int | None = Field(
        None,
        description="To a store: what refunds have taken from its sales, before commission. "
        "Null to others, and if a refund has no shares.",
    )
    # By line. None if a refund has no shares.
    _borne: Counter[str] | None = None

    @staticmethod
    def of(order: OrderChanged, customer_name: str | None) -> "FoundOrder":
        added = {
            "customer_name": customer_name,
            "items": [vars(line) | vars(line.terms) for line in order.items],
            "slot": slot_if_any(order.slot_id),
        }
        return FoundOrder.model_validate(vars(order) | added)

    def add_invoice(self, invoice: InvoiceChanged) -> None:
        """An order learns what was taken off only when it is handed over."""
        is_waiting = self.status == "ready"
        self.awaits_hand_over = is_waiting and invoice.status == "charged"
        if not invoice.taken_off or not (is_waiting or self.status == "completed"):
            return
        items = {item.line_id: item for item in self.items}
        for gone in (each for each in invoice.taken_off if each.line_id in items):
            items[gone.line_id].taken_off += gone.quantity
            if is_waiting:
                items[gone.line_id].take_off(gone)
                self.picked_total = (self.picked_total or 0) - gone.amount

    def add_refunds(self, refunds: Sequence[RefundChanged]) -> None:
        self._borne = Counter()
        if not refunds:
            return
        made = [each for each in refunds if each.status == "succeeded"]
        self.refunded = sum(each.amount for each in made)
        self.has_refunds = self.refunded > 0
        paid: Counter[str] = Counter()
        back: Counter[tuple[str, str]] = Counter()
        for share in (share for each in made for share in each.shares or ()):
            paid[share.line_id] += share.paid
            self._borne[share.line_id] += share.kept
        for goods in (goods for each in refunds for goods in each.returned):
            back[goods.key] += goods.quantity
        if any(each.shares is None for each in made):
            self._borne = None
        for item in self.items:
            item.refunded = None if self._borne is None else paid[item.line_id]
            item.returned = back[item.line_id, item.product_id]
            if item.substitute:
                item.substitute_returned = back[item.line_id, item.substitute.product_id]

    def narrow_to(self, store_ids: Collection[str]) -> None:
        """Leave only what a merchant may see. The detail of a reason can name others' products."""
        is_shared = any(item.store_id not in store_ids for item in self.items)
        self.items = [item for item in self.items if item.store_id in store_ids]
        if (borne := self._borne) is not None:
            self.refunded = sum(item.refunded or 0 for item in self.items)
            self.borne_by_stores = sum(borne[item.line_id] for item in self.items)
        elif is_shared:
            self.refunded = None
        self.has_refunds = self.refunded != 0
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

        refunded: object = "not known" if self.refunded is None else major(self.refunded)
        for item in self.items:
            yield [
                *(self.code, f"{self.created_at:%Y-%m-%d %H:%M}", self.status, self.customer_name),
                *(item.store_name, item.sku, item.name, major(item.unit_price), item.quantity),
                *(major(item.amount), item.picked, major(item.picked_amount)),
                *(refunded if item is self.items[0] else None, self.currency),
                "g" if item.unit == "kg" else "each",
                f"{other.quantity} x {other.name}" if (other := item.substitute) else None,
                *(item.taken_off, item.returned, item.substitute_returned, major(item.refunded)),
            ]


COLUMNS_FOR_PEOPLE = (
    *("Order", "Placed (UTC)", "Status", "Customer", "Store", "SKU", "Product", "Price", "Ordered"),
    *("Amount ordered", "Picked", "Amount picked", "Refunded on the order", "Currency"),
    *("Counted in", "Substitute"),
    *("Taken off", "Returned", "Substitutes returned", "Refunded on the line"),
)
# A new column goes last, since a program may read them by position.
COLUMNS = (
    *("order_id", "code", "created_at", "status", "reason"),
    *("customer_id", "customer_name", "store_id", "store_name"),
    *("product_id", "name", "unit_price", "quantity", "picked"),
    *("total", "picked_total", "currency"),
    *("line_id", "amount", "picked_amount", "unit", "substitute", "substitute_quantity"),
    *("taken_off", "returned", "substitute_returned", "refunded"),
)
