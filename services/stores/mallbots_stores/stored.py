"""The forms in which a product's first event is stored. A released form never changes."""

from dataclasses import dataclass, replace

from mallbots_chassis.storage.stored import Revised, Revision
from mallbots_stores.domain import Options, ProductAdded, Terms


@dataclass(frozen=True)
class AddedV1:
    """As release 0.1.0 reads and writes it."""

    id: str
    store_id: str
    sku: str
    name: str
    description: str | None
    price: int
    currency: str

    @staticmethod
    def of(e: ProductAdded) -> "AddedV1":
        return AddedV1(e.id, e.store_id, e.sku, e.name, e.description, e.price, e.currency)

    def event(self) -> ProductAdded:
        described = self.sku, self.name, self.description
        return ProductAdded(self.id, self.store_id, *described, self.price, self.currency)


@dataclass(frozen=True)
class AddedV2(AddedV1):
    category: str | None
    images: tuple[str, ...]
    group: str | None
    options: Options
    first_count: int | None

    @staticmethod
    def of(e: ProductAdded) -> "AddedV2":
        first = e.id, e.store_id, e.sku, e.name, e.description, e.price, e.currency
        return AddedV2(*first, e.category, e.images, e.group, e.options, e.first_count)

    def event(self) -> ProductAdded:
        first = self.id, self.store_id, self.sku, self.name, self.description
        shown = self.category, self.images, self.group, self.options, self.first_count
        return ProductAdded(*first, self.price, self.currency, *shown)


@dataclass(frozen=True)
class AddedV3(AddedV2):
    terms: Terms

    @staticmethod
    def of(e: ProductAdded) -> "AddedV3":
        first = e.id, e.store_id, e.sku, e.name, e.description, e.price, e.currency
        return AddedV3(*first, e.category, e.images, e.group, e.options, e.first_count, e.terms)

    def event(self) -> ProductAdded:
        return replace(super().event(), terms=self.terms)


ADDED = Revised(
    "added",
    ProductAdded,
    Revision(AddedV1, read=AddedV1.event, write=AddedV1.of),
    Revision(AddedV2, read=AddedV2.event, write=AddedV2.of),
    Revision(AddedV3, read=AddedV3.event, write=AddedV3.of),
)
