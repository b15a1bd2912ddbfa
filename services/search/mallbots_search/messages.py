"""What search reads and, but for a customer, stores as it is. It sends nothing."""

from datetime import datetime
from typing import Annotated

from pydantic import BeforeValidator, Field

from mallbots_chassis.messages import Event
from mallbots_mall.lines import Goods, PricedGoods, with_id_and_amounts
from mallbots_search.domain import Line, Share

NOTES_ERASED = "mallbots.order.notes-erased.v1"


class OrderChanged(Event):
    topic = "mallbots.ordering.events"
    type = "mallbots.order.*.v1"

    code: str
    customer_id: str
    status: str
    reason: str | None
    reason_detail: str | None
    items: tuple[Annotated[Line, BeforeValidator(with_id_and_amounts)], ...]
    total: int
    picked_total: int | None
    currency: str
    created_at: datetime
    version: int
    slot_id: str | None = None
    shelf: str | None = None


class CustomerChanged(Event):
    topic = "mallbots.customers.events"
    type = "mallbots.customer.*.v1"

    name: str | None
    version: int


class StoreChanged(Event):
    topic = "mallbots.stores.events"
    type = "mallbots.store.*.v1"

    name: str
    owner_id: str | None
    version: int
    members: dict[str, str] = Field({})


class ProductChanged(Event):
    topic = "mallbots.stores.events"
    type = "mallbots.product.*.v1"

    sku: str
    version: int


class InvoiceChanged(Event):
    """Its id is its order's."""

    topic = "mallbots.payments.events"
    type = "mallbots.invoice.*.v1"

    status: str
    version: int
    taken_off: tuple[PricedGoods, ...] = ()


class RefundChanged(Event):
    topic = "mallbots.payments.events"
    type = "mallbots.refund.*.v1"

    order_id: str
    amount: int
    status: str
    version: int
    # What came back, if it is a return.
    lines: tuple[Goods, ...] = ()
    # None in the events of releases 0.1.0 and 0.2.0.
    shares: tuple[Share, ...] | None = None
    # Set if a bank sent it back after it had succeeded.
    failed_as: int | None = None
    # The processor has accepted it as pending.
    is_accepted: bool = False

    @property
    def returned(self) -> tuple[Goods, ...]:
        """The customer keeps the goods of a refund that the processor refuses."""
        is_refused = self.status == "failed" and self.failed_as is None and not self.is_accepted
        return () if is_refused else self.lines
