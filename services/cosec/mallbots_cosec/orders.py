"""What an order's sagas know of it. Release 0.1.0 stored none of the fields with defaults."""

from operator import not_

from pydantic import BaseModel, ConfigDict, Field

# The `reason_detail` of an order whose saga gave up.
TIMED_OUT = "The order was not approved in time."
ABORTED = "An operator stopped the order."


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Terms(_Frozen):
    """What a picker must know of a line."""

    unit: str
    barcode: str | None
    perishable: bool
    substitutes: bool
    note: str | None


class Line(_Frozen):
    product_id: str
    line_id: str = Field(default_factory=lambda line: line["product_id"])
    store_id: str
    name: str
    quantity: int
    terms: Terms | None = Field(default=None, exclude_if=not_)


class Stop(_Frozen):
    """A store that the picker visits."""

    id: str
    name: str
    location: str


class Order(_Frozen):
    id: str
    slot_id: str | None = Field(default=None, exclude_if=not_)


class PlacedOrder(Order):
    customer_id: str
    payment_id: str | None
    items: tuple[Line, ...]
    stores: tuple[Stop, ...]
    total: int
    currency: str
    hold_amount: int = Field(default_factory=lambda order: order["total"])
    release_on_rejection: bool = False
