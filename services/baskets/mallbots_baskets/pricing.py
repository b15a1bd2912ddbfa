"""What a basket's lines cost now, and which of them can no longer be bought."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from mallbots_baskets.domain import Basket, CheckedOut, Item, Line, Seller, Terms
from mallbots_chassis.refusal import Invalid, Refusal
from mallbots_mall.least_order import must_be_large_enough
from mallbots_mall.money import line_amount

MAX_TOTAL = 99_999_999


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
class Catalogue:
    """The part of the catalogue that one basket needs."""

    products: Mapping[str, Product]
    stores: Mapping[str, Seller]
    currency: str
    weight_tolerance: int
    least_order: int

    def lacks(self, product_id: str) -> bool:
        product = self.products.get(product_id)
        return product is None or product.store_id not in self.stores

    def price(self, line: Line) -> Item:
        id_ = line.product_id
        product = None if self.lacks(id_) else self.products[id_]
        if product is None or not product.is_on_sale or product.currency != self.currency:
            raise UnknownProduct(f"{line.name} is not on sale.", product_id=id_)
        store = self.stores[product.store_id]
        if not store.participating:
            detail = f"{store.name}, which sells {product.name}, does not take orders."
            raise StoreNotParticipating(detail, product_id=id_)
        sold = product.terms
        terms = Terms(
            unit=sold.unit,
            tolerance=self.weight_tolerance if sold.unit == "kg" else 0,
            tax_rate=sold.tax_rate,
            barcode=sold.barcode,
            min_age=sold.min_age,
            perishable=sold.perishable,
            substitutes=line.substitutes and sold.substitutable,
            note=line.note,
        )
        return Item(
            line_id=line.line_id,
            product_id=id_,
            store_id=store.id,
            name=product.name,
            unit_price=product.price,
            quantity=line.quantity,
            amount=line_amount(product.price, line.quantity, sold.unit),
            terms=terms,
        )

    def on_sale(self, basket: Basket) -> Iterator[Item]:
        for line in basket.lines:
            with suppress(UnknownProduct, StoreNotParticipating):
                yield self.price(line)

    def check_out(
        self,
        basket: Basket,
        payment_id: str | None,
        expected: int | None,
        *,
        release_on_rejection: bool,
        slot_id: str | None,
    ) -> CheckedOut:
        basket.must_be_open()
        items = tuple(map(self.price, basket.lines))
        total, most = sum(item.amount for item in items), sum(item.most for item in items)
        if not items:
            raise Invalid(("items", "the basket is empty"))
        if most > MAX_TOTAL:
            raise Invalid(("items", f"the total is {most:,}, over the limit of {MAX_TOTAL:,}"))
        if expected not in (None, total):
            raise PriceChanged(f"The total is {total}, not {expected}.", total=total)
        must_be_large_enough(items, self.least_order)
        if most and payment_id is None:
            raise Invalid(("payment_id", "a basket that costs anything needs a card hold"))
        stores = {item.store_id: self.stores[item.store_id] for item in items}
        return CheckedOut(
            payment_id=payment_id,
            items=items,
            stores=tuple(stores.values()),
            currency=self.currency,
            release_on_rejection=release_on_rejection,
            slot_id=slot_id,
            product_versions={id_: self.products[id_].version for id_ in basket.product_ids},
        )
