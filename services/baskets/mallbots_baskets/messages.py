"""What baskets sends."""

from pydantic import BaseModel, Field, field_validator

from mallbots_chassis.messages import Event
from mallbots_mall.lines import DEFAULT_TERMS, Terms


class CheckedOutItem(BaseModel, from_attributes=True):
    line_id: str
    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int
    terms: Terms | None = None

    @field_validator("terms")
    @classmethod
    def _null_for_the_default(cls, terms: Terms | None) -> Terms | None:
        return None if terms == DEFAULT_TERMS else terms


class CheckedOutStore(BaseModel, from_attributes=True):
    id: str
    name: str
    location: str
    participating: bool
    version: int


class BasketEvent(Event):
    """A basket that is to become the order of the same id, at these prices.

    `notes-erased` repeats the checkout without its notes.
    """

    topic = "mallbots.baskets.events"
    type = "mallbots.basket.*.v1"
    event_names = ("checked-out", "notes-erased")

    customer_id: str
    payment_id: str | None
    release_on_rejection: bool
    items: tuple[CheckedOutItem, ...]
    stores: tuple[CheckedOutStore, ...]
    currency: str
    version: int
    slot_id: str | None = None
    product_versions: dict[str, int] = Field(
        {}, description="By product id, the version at which it was priced."
    )
