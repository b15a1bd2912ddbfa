"""From what a customer asks for to priced lines. Prices come from the catalogue alone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mallbots_chassis.refusal import Invalid, Refusal
from mallbots_mall.money import line_amount
from mallbots_ordering.domain import Stop
from mallbots_ordering.lines import Item, Terms, hold_for, total_of

MAX_LINES = 2000
MAX_QUANTITY = 1_000_000
MAX_TOTAL = 99_999_999
MAX_NOTE = 200


class UnknownProduct(Refusal):
    """A product does not exist, or is no longer on sale."""

    code = "unknown_product"
    status = 422


class StoreNotParticipating(Refusal):
    """A product's store does not take orders."""

    code = "store_not_participating"
    status = 422


class PriceChanged(Refusal):
    """The total is not `expected_total`. `total` is what it is now."""

    code = "price_changed"


class Wish(NamedTuple):
    product_id: str
    quantity: int
    substitutes: bool = False
    note: str | None = None


@dataclass(frozen=True)
class ProductTerms:
    unit: str = "each"
    tax_rate: int = 0
    barcode: str | None = None
    min_age: int | None = None
    perishable: bool = False
    substitutable: bool = True
    on_sale: bool = True


@dataclass(frozen=True)
class Product:
    id: str
    store_id: str
    name: str
    price: int
    currency: str
    version: int
    removed: bool = False
    terms: ProductTerms = field(default_factory=ProductTerms)

    @property
    def is_on_sale(self) -> bool:
        return self.terms.on_sale and not self.removed


@dataclass(frozen=True)
class Seller:
    """A store, as the catalogue has it."""

    id: str
    name: str
    location: str
    participating: bool
    version: int


@dataclass(frozen=True)
class Quote:
    items: tuple[Item, ...]
    stores: tuple[Stop, ...]
    total: int
    hold_amount: int

    def must_total(self, expected: int | None) -> None:
        if expected not in (None, self.total):
            raise PriceChanged(f"The total is {self.total}, not {expected}.", total=self.total)


@dataclass(frozen=True)
class Catalogue:
    """The part of the catalogue that one order needs."""

    products: Mapping[str, Product]
    stores: Mapping[str, Seller]

    def lacks(self, product_id: str) -> bool:
        return (
            product_id not in self.products or self.products[product_id].store_id not in self.stores
        )

    def quote(
        self, lines: Iterable[tuple[str, int] | Wish], currency: str, tolerance: int = 0
    ) -> Quote:
        """Lines of one product become one, whose id is the product's.

        Release 0.1.0's depot checks each line against the stock by itself, so it must not see two.
        """
        wishes: defaultdict[str, list[Wish]] = defaultdict(list)
        for wish in (Wish(*line) for line in lines):
            wishes[wish.product_id].append(wish)
        items = tuple(self._item(_as_one(same), currency, tolerance) for same in wishes.values())
        if (most := hold_for(items)) > MAX_TOTAL:
            raise Invalid(("items", f"the total is {most:,}, over the limit of {MAX_TOTAL:,}"))
        stores = {item.store_id: self.stores[item.store_id] for item in items}.values()
        stops = tuple(Stop(store.id, store.name, store.location, store.version) for store in stores)
        return Quote(items, stops, total_of(items), most)

    def withdrawn(
        self,
        items: Iterable[Item],
        currency: str,
        *,
        product_versions: Mapping[str, int],
        store_versions: Mapping[str, int],
    ) -> Item | None:
        """The first item that went off sale after the versions at which a basket priced it.

        Either service's copy may be the stale one, so only a newer version here counts.
        """
        for item in items:
            product, store = self.products.get(item.product_id), self.stores.get(item.store_id)
            if store and store.version > store_versions[store.id] and not store.participating:
                return item
            is_newer = product and product.version > product_versions.get(product.id, 0)
            if product and is_newer and not (product.is_on_sale and product.currency == currency):
                return item
        return None

    def _item(self, wish: Wish, currency: str, tolerance: int) -> Item:
        id_, quantity = wish.product_id, wish.quantity
        if self.lacks(id_) or not self.products[id_].is_on_sale:
            raise UnknownProduct(f"Product {id_} is not on sale.", product_id=id_)
        product = self.products[id_]
        if product.currency != currency:
            raise UnknownProduct(f"Product {id_} has no price in {currency}.", product_id=id_)
        store = self.stores[product.store_id]
        if not store.participating:
            raise StoreNotParticipating(
                f"{store.name}, which sells product {id_}, does not take orders.", product_id=id_
            )
        if quantity > MAX_QUANTITY:
            raise Invalid(("items", f"the lines for {id_} add up to more than {MAX_QUANTITY:,}"))
        sold = product.terms
        terms = Terms(
            unit=sold.unit,
            tolerance=tolerance if sold.unit == "kg" else 0,
            tax_rate=sold.tax_rate,
            barcode=sold.barcode,
            min_age=sold.min_age,
            perishable=sold.perishable,
            substitutes=wish.substitutes and sold.substitutable,
            note=wish.note,
        )
        return Item(
            line_id=id_,
            product_id=id_,
            store_id=store.id,
            name=product.name,
            unit_price=product.price,
            quantity=quantity,
            amount=line_amount(product.price, quantity, sold.unit),
            terms=terms,
        )


def _as_one(wishes: Sequence[Wish]) -> Wish:
    id_, quantity = wishes[0].product_id, sum(wish.quantity for wish in wishes)
    note = "; ".join(dict.fromkeys(wish.note for wish in wishes if wish.note))
    if len(note) > MAX_NOTE:
        raise Invalid(("items", f"the notes for {id_} come to more than {MAX_NOTE} characters"))
    return Wish(id_, quantity, all(wish.substitutes for wish in wishes), note or None)
