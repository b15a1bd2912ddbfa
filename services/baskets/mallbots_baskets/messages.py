"""What baskets sends and reads."""

from datetime import datetime

from pydantic import BaseModel, Field

from mallbots_baskets.domain import PLAIN, Item, Seller, Terms
from mallbots_baskets.pricing import Product, ProductTerms
from mallbots_chassis.messages import Event


class CheckedOutItem(BaseModel):
    line_id: str
    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int
    terms: Terms | None = None

    @staticmethod
    def of(item: Item) -> "CheckedOutItem":
        return CheckedOutItem(
            line_id=item.line_id,
            product_id=item.product_id,
            store_id=item.store_id,
            name=item.name,
            unit_price=item.unit_price,
            quantity=item.quantity,
            amount=item.amount,
            terms=None if item.terms == PLAIN else item.terms,
        )

    def item(self) -> Item:
        named = self.line_id, self.product_id, self.store_id, self.name
        return Item(*named, self.unit_price, self.quantity, self.amount, self.terms or PLAIN)


class CheckedOutStore(BaseModel):
    id: str
    name: str
    location: str
    participating: bool
    version: int

    @staticmethod
    def of(seller: Seller) -> "CheckedOutStore":
        return CheckedOutStore(
            id=seller.id,
            name=seller.name,
            location=seller.location,
            participating=seller.participating,
            version=seller.version,
        )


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


class ProductChanged(Event):
    topic = "mallbots.stores.events"
    type = "mallbots.product.*.v1"

    store_id: str
    name: str
    price: int
    currency: str
    removed: bool
    version: int
    terms: ProductTerms | None = None

    def product(self) -> Product:
        return Product(
            id=self.id,
            store_id=self.store_id,
            name=self.name,
            price=self.price,
            currency=self.currency,
            version=self.version,
            removed=self.removed,
            terms=self.terms or ProductTerms(),
        )


class StoreChanged(Event):
    topic = "mallbots.stores.events"
    type = "mallbots.store.*.v1"

    name: str
    location: str
    participating: bool
    version: int

    def seller(self) -> Seller:
        return Seller(
            id=self.id,
            name=self.name,
            location=self.location,
            participating=self.participating,
            version=self.version,
        )


class CustomerChanged(Event):
    """Release 0.2.0 sends no `erased_at`. A null name then says that they are erased."""

    topic = "mallbots.customers.events"
    type = "mallbots.customer.*.v1"
    is_copied = False

    name: str | None
    erased_at: datetime | None = None

    def last_erasure(self, sent_at: datetime) -> datetime | None:
        return self.erased_at or (sent_at if self.name is None else None)
