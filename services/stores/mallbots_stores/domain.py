"""Stores and products, each folded from its events."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import Any

from mallbots_chassis.refusal import Invalid, Refusal

MAX_MEMBERS = 200
# The fields of a store that describe its owner, and so must not pass to the next one.
_OWNERS_OWN = ("payout_account", "email", "legal_name", "address", "tax_number")


class SkuTaken(Refusal):
    """Another product of this store has that SKU."""

    code = "sku_taken"


class Role(StrEnum):
    OWNER = "owner"
    MANAGER = "manager"
    CLERK = "clerk"
    TILL = "till"


@dataclass(frozen=True)
class StoreCreated:
    id: str
    name: str
    location: str
    owner: str | None
    participating: bool


@dataclass(frozen=True)
class StoreDescribed:
    name: str
    location: str


@dataclass(frozen=True)
class OwnerChanged:
    owner: str | None


@dataclass(frozen=True)
class ParticipationChanged:
    participating: bool


@dataclass(frozen=True)
class EmailChanged:
    email: str | None


@dataclass(frozen=True)
class MemberChanged:
    """With no role, they have left."""

    subject: str
    role: Role | None


@dataclass(frozen=True)
class SellerDescribed:
    """What its receipts say of it."""

    legal_name: str | None
    address: str | None
    tax_number: str | None


@dataclass(frozen=True)
class PayoutAccountChanged:
    payout_account: str | None


@dataclass(frozen=True)
class Commission:
    """The rate for orders placed from `since` on. As an event, it sets a new one."""

    since: datetime
    rate: int
    # The store's version that it makes. Those from before release 0.3.0 have 0.
    version: int = 0


StoreChange = (
    StoreCreated
    | StoreDescribed
    | OwnerChanged
    | ParticipationChanged
    | EmailChanged
    | MemberChanged
    | SellerDescribed
    | PayoutAccountChanged
    | Commission
)


@dataclass(frozen=True)
class Store:
    id: str
    name: str
    location: str
    owner: str | None
    participating: bool
    version: int = 1
    # Where it is told of its orders.
    email: str | None = None
    # By a token's subject.
    members: Mapping[str, Role] = field(default_factory=dict)
    legal_name: str | None = None
    address: str | None = None
    tax_number: str | None = None
    payout_account: str | None = None
    # Every one that it has had, since an order keeps the rate at which it was placed.
    commissions: tuple[Commission, ...] = ()

    @property
    def commission_rate(self) -> int:
        return self.commissions[-1].rate if self.commissions else 0

    def set_commission(self, rate: int, now: datetime) -> list[StoreChange]:
        return [] if rate == self.commission_rate else [Commission(now, rate, self.version + 1)]

    def set_member(self, subject: str, role: Role | None) -> list[StoreChange]:
        if role and subject not in self.members and len(self.members) >= MAX_MEMBERS:
            raise Invalid(("subject", f"a store has at most {MAX_MEMBERS} members"))
        return [] if self.members.get(subject) == role else [MemberChanged(subject, role)]

    def change(self, **values: Any) -> list[StoreChange]:
        wanted = replace(self, **values)
        candidates: list[StoreChange] = [
            StoreDescribed(wanted.name, wanted.location),
            OwnerChanged(wanted.owner),
            ParticipationChanged(wanted.participating),
            EmailChanged(wanted.email),
            SellerDescribed(wanted.legal_name, wanted.address, wanted.tax_number),
            PayoutAccountChanged(wanted.payout_account),
        ]
        return [event for event in candidates if _store_after(self, event) != self]

    def hand_over(self, as_left: "Store", **values: Any) -> list[StoreChange]:
        """A change of owner. `as_left` is the store as its last owner had it.

        What remains of that owner's team and details goes first, so that no event shows them beside
        the new owner. A value that only repeats one of those, as a whole form does, is not taken.
        """
        remaining = {
            name: getattr(self, name)
            for name in _OWNERS_OWN
            if getattr(self, name) == getattr(as_left, name)
        }
        cleared: dict[str, Any] = dict.fromkeys(remaining)
        new = {
            name: value for name, value in values.items() if (name, value) not in remaining.items()
        }
        leaving = [
            MemberChanged(subject, None) for subject in self.members if subject in as_left.members
        ]
        return [*leaving, *self.change(**cleared), *replace(self, **cleared).change(**new)]


def evolve_store(store: Store | None, event: StoreChange) -> Store:
    if isinstance(event, StoreCreated):
        return Store(event.id, event.name, event.location, event.owner, event.participating)
    if store is None:
        raise ValueError("a store's first event must be its creation")
    return replace(_store_after(store, event), version=store.version + 1)


def _store_after(store: Store, event: StoreChange) -> Store:
    match event:
        case StoreDescribed(name, location):
            return replace(store, name=name, location=location)
        case OwnerChanged(owner):
            return replace(store, owner=owner)
        case ParticipationChanged(participating):
            return replace(store, participating=participating)
        case EmailChanged(email):
            return replace(store, email=email)
        case MemberChanged(subject, role):
            others = {who: held for who, held in store.members.items() if who != subject}
            return replace(store, members=others | ({subject: role} if role else {}))
        case SellerDescribed(legal_name, address, tax_number):
            return replace(store, legal_name=legal_name, address=address, tax_number=tax_number)
        case PayoutAccountChanged(payout_account):
            return replace(store, payout_account=payout_account)
        case Commission():
            return replace(store, commissions=(*store.commissions, event))
        case StoreCreated():
            raise ValueError("a store is created once")


# What tells a variant from the rest of its group, in the order shown: (("Size", "M"), ...).
Options = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Terms:
    """How a product is sold. As an event, it sets them all."""

    unit: str = "each"
    tax_rate: int = 0
    barcode: str | None = None
    min_age: int | None = None
    perishable: bool = False
    substitutable: bool = True
    on_sale: bool = True


PLAIN = Terms()


@dataclass(frozen=True)
class ProductAdded:
    id: str
    store_id: str
    sku: str
    name: str
    description: str | None
    price: int
    currency: str
    category: str | None = None
    images: tuple[str, ...] = ()
    group: str | None = None
    options: Options = ()
    first_count: int | None = None
    terms: Terms = PLAIN
    continues: str | None = None


@dataclass(frozen=True)
class ProductPresented:
    category: str | None
    images: tuple[str, ...]
    group: str | None
    options: Options


@dataclass(frozen=True)
class ProductDescribed:
    sku: str
    name: str
    description: str | None


@dataclass(frozen=True)
class Repriced:
    price: int
    currency: str


@dataclass(frozen=True)
class ProductRemoved:
    pass


ProductChange = (
    ProductAdded | ProductDescribed | ProductPresented | Terms | Repriced | ProductRemoved
)


@dataclass(frozen=True)
class Product:
    id: str
    store_id: str
    sku: str
    name: str
    description: str | None
    price: int
    currency: str
    removed: bool = False
    version: int = 1
    category: str | None = None
    images: tuple[str, ...] = ()
    group: str | None = None
    options: Options = ()
    # What it arrived with. Depot starts its count from this, and keeps it from then on.
    first_count: int | None = None
    terms: Terms = PLAIN
    # The removed product that had its SKU. They are the same goods, so depot keeps one shelf.
    continues: str | None = None

    def change(self, **values: Any) -> list[ProductChange]:
        wanted = replace(self, **values)
        if wanted.terms.unit != self.terms.unit:
            # Its count, and the quantities in baskets, would come to mean something else.
            raise Invalid(("unit", "it cannot change: remove the product, and add it again"))
        candidates: list[ProductChange] = [
            ProductDescribed(wanted.sku, wanted.name, wanted.description),
            ProductPresented(wanted.category, wanted.images, wanted.group, wanted.options),
            Repriced(wanted.price, wanted.currency),
            wanted.terms,
        ]
        return [event for event in candidates if _product_after(self, event) != self]

    def remove(self) -> list[ProductChange]:
        return [] if self.removed else [ProductRemoved()]


@dataclass(frozen=True)
class TrustedPrice:
    """A product's price, at a version at which it was known to be in ISO 4217's minor units."""

    id: str
    price: int
    currency: str
    version: int


def evolve_product(product: Product | None, event: ProductChange) -> Product:
    if isinstance(event, ProductAdded):
        return Product(
            id=event.id,
            store_id=event.store_id,
            sku=event.sku,
            name=event.name,
            description=event.description,
            price=event.price,
            currency=event.currency,
            category=event.category,
            images=event.images,
            group=event.group,
            options=event.options,
            first_count=event.first_count,
            terms=event.terms,
            continues=event.continues,
        )
    if product is None:
        raise ValueError("a product's first event must add it")
    return replace(_product_after(product, event), version=product.version + 1)


def _product_after(product: Product, event: ProductChange) -> Product:
    match event:
        case ProductDescribed(sku, name, description):
            return replace(product, sku=sku, name=name, description=description)
        case ProductPresented(category, images, group, options):
            return replace(product, category=category, images=images, group=group, options=options)
        case Repriced(price, currency):
            return replace(product, price=price, currency=currency)
        case Terms():
            return replace(product, terms=event)
        case ProductRemoved():
            return replace(product, removed=True)
        case ProductAdded():
            raise ValueError("a product is added once")
