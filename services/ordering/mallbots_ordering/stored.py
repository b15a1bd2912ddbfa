"""The forms in which an order's events are stored. A released form only gains optional fields."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from mallbots_chassis.storage.stored import Revised, Revision, Stored
from mallbots_mall.money import line_amount
from mallbots_ordering import domain
from mallbots_ordering.domain import Completed, Created, Readied, Stop
from mallbots_ordering.lines import Item, Terms


@dataclass(frozen=True)
class ItemV1:
    """A line that is known by its product, and costs its price times its quantity."""

    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int
    picked: None = None

    @staticmethod
    def of(item: Item) -> "ItemV1":
        return ItemV1(
            product_id=item.product_id,
            store_id=item.store_id,
            name=item.name,
            unit_price=item.unit_price,
            quantity=item.quantity,
        )

    def item(self) -> Item:
        return Item(
            line_id=self.product_id,
            product_id=self.product_id,
            store_id=self.store_id,
            name=self.name,
            unit_price=self.unit_price,
            quantity=self.quantity,
            amount=line_amount(self.unit_price, self.quantity),
        )


@dataclass(frozen=True)
class CreatedV1:
    """As release 0.1.0 reads and writes it."""

    id: str
    code: str
    customer_id: str
    payment_id: str | None
    items: tuple[ItemV1, ...]
    stores: tuple[Stop, ...]
    currency: str
    created_at: datetime

    @staticmethod
    def of(event: Created) -> "CreatedV1":
        return CreatedV1(
            id=event.id,
            code=event.code,
            customer_id=event.customer_id,
            payment_id=event.payment_id,
            items=tuple(map(ItemV1.of, event.items)),
            stores=event.stores,
            currency=event.currency,
            created_at=event.created_at,
        )

    def event(self) -> Created:
        return Created(
            id=self.id,
            code=self.code,
            customer_id=self.customer_id,
            payment_id=self.payment_id,
            items=tuple(each.item() for each in self.items),
            stores=self.stores,
            currency=self.currency,
            created_at=self.created_at,
        )


@dataclass(frozen=True)
class ItemV2:
    line_id: str
    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int

    @staticmethod
    def of(item: Item) -> "ItemV2":
        return ItemV2(
            line_id=item.line_id,
            product_id=item.product_id,
            store_id=item.store_id,
            name=item.name,
            unit_price=item.unit_price,
            quantity=item.quantity,
            amount=item.amount,
        )

    def item(self) -> Item:
        return Item(
            line_id=self.line_id,
            product_id=self.product_id,
            store_id=self.store_id,
            name=self.name,
            unit_price=self.unit_price,
            quantity=self.quantity,
            amount=self.amount,
        )


@dataclass(frozen=True)
class CreatedV2:
    """Adds `release_on_rejection`, and each line's id and amount."""

    id: str
    code: str
    customer_id: str
    payment_id: str | None
    items: tuple[ItemV2, ...]
    stores: tuple[Stop, ...]
    currency: str
    created_at: datetime
    release_on_rejection: bool

    @staticmethod
    def of(event: Created) -> "CreatedV2":
        return CreatedV2(
            id=event.id,
            code=event.code,
            customer_id=event.customer_id,
            payment_id=event.payment_id,
            items=tuple(map(ItemV2.of, event.items)),
            stores=event.stores,
            currency=event.currency,
            created_at=event.created_at,
            release_on_rejection=event.release_on_rejection,
        )

    def event(self) -> Created:
        return Created(
            id=self.id,
            code=self.code,
            customer_id=self.customer_id,
            payment_id=self.payment_id,
            items=tuple(each.item() for each in self.items),
            stores=self.stores,
            currency=self.currency,
            created_at=self.created_at,
            release_on_rejection=self.release_on_rejection,
        )


@dataclass(frozen=True)
class ItemV3(ItemV2):
    terms: Terms

    @staticmethod
    def of(item: Item) -> "ItemV3":
        named = item.line_id, item.product_id, item.store_id, item.name
        return ItemV3(*named, item.unit_price, item.quantity, item.amount, item.terms)

    def item(self) -> Item:
        return replace(super().item(), terms=self.terms)


@dataclass(frozen=True)
class CreatedV3(CreatedV2):
    items: tuple[ItemV3, ...]
    slot_id: str | None

    @staticmethod
    def of(e: Created) -> "CreatedV3":
        ids = e.id, e.code, e.customer_id, e.payment_id
        goods = tuple(map(ItemV3.of, e.items)), e.stores
        return CreatedV3(*ids, *goods, e.currency, e.created_at, e.release_on_rejection, e.slot_id)

    def event(self) -> Created:
        return replace(super().event(), slot_id=self.slot_id)


@dataclass(frozen=True)
class ReadiedV1:
    picked: Mapping[str, int]


@dataclass(frozen=True)
class CompletedV1:
    pass


EVENTS: list[Stored] = [
    Revised(
        "created",
        Created,
        Revision(CreatedV1, read=CreatedV1.event, write=CreatedV1.of),
        Revision(CreatedV2, read=CreatedV2.event, write=CreatedV2.of),
        Revision(CreatedV3, read=CreatedV3.event, write=CreatedV3.of),
    ),
    Stored("approved", domain.Approved),
    Stored("rejected", domain.Rejected),
    Revised(
        "ready",
        Readied,
        Revision(
            ReadiedV1, read=lambda v1: Readied(v1.picked), write=lambda e: ReadiedV1(e.picked)
        ),
        Revision(Readied, read=lambda event: event, write=lambda event: event),
    ),
    Revised(
        "completed",
        Completed,
        Revision(CompletedV1, read=lambda _: Completed(), write=lambda _: CompletedV1()),
        Revision(Completed, read=lambda event: event, write=lambda event: event),
    ),
    Stored("cancelled", domain.Cancelled),
]
