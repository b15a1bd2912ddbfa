"""A line of an order, and what it costs as it is ordered, picked and handed over."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mallbots_mall.money import cost_of_part, line_amount


@dataclass(frozen=True)
class Terms:
    """How a line is sold, frozen when it is ordered."""

    unit: str = "each"
    # The rate above the ordered weight that the customer pays for. Any more is free.
    tolerance: int = 0
    tax_rate: int = 0
    barcode: str | None = None
    min_age: int | None = None
    perishable: bool = False
    substitutes: bool = False
    note: str | None = None


PLAIN = Terms()


@dataclass(frozen=True)
class Offered:
    """What a picker has brought in a line's place, at its own price."""

    product_id: str
    name: str
    price: int
    quantity: int
    tax_rate: int
    min_age: int | None


@dataclass(frozen=True)
class Substitute:
    """The same, as the customer pays for it."""

    product_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int
    tax_rate: int
    min_age: int | None

    def offered(self) -> Offered:
        priced = self.unit_price, self.quantity, self.tax_rate
        return Offered(self.product_id, self.name, *priced, self.min_age)


@dataclass(frozen=True)
class TakenOff:
    """Goods that stayed at the counter: of the line's own product, or of its substitute."""

    line_id: str
    product_id: str
    quantity: int
    amount: int


@dataclass(frozen=True)
class Item:
    """It is priced when it is ordered, and again when it is picked."""

    line_id: str
    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int
    picked: int | None = None
    # With its substitute's.
    picked_amount: int | None = None
    terms: Terms = PLAIN
    substitute: Substitute | None = None
    taken_off: int = 0

    @property
    def most(self) -> int:
        """What it can cost, however it is picked."""
        if self.terms.unit != "kg":
            return self.amount
        return self._cost(self.unit_price, self.quantity, self.terms.tolerance)

    def pick(self, quantity: int, offered: Offered | None = None) -> "Item":
        own = cost_of_part(self.unit_price, quantity, self.terms.unit, most=self.most)
        substitute = self._price(offered, quantity, self.most - own) if offered else None
        amount = own + (substitute.amount if substitute else 0)
        return replace(self, picked=quantity, picked_amount=amount, substitute=substitute)

    def take_off(self, gone: TakenOff) -> "Item":
        amount = (self.picked_amount or 0) - gone.amount
        item = replace(self, picked_amount=amount, taken_off=self.taken_off + gone.quantity)
        if gone.product_id == self.product_id or not (other := self.substitute):
            return replace(item, picked=(self.picked or 0) - gone.quantity)
        left = other.quantity - gone.quantity
        less = replace(other, quantity=left, amount=other.amount - gone.amount)
        return replace(item, substitute=less if left else None)

    def _price(self, offered: Offered, picked: int, most: int) -> Substitute:
        """At the lower of the two prices, for no more than was left to pick."""
        price = min(offered.price, self.unit_price)
        room = self._cost(price, self.quantity, self.terms.tolerance) - self._cost(price, picked)
        most = max(0, min(room, most))
        return Substitute(
            product_id=offered.product_id,
            name=offered.name,
            unit_price=price,
            quantity=offered.quantity,
            amount=cost_of_part(price, offered.quantity, self.terms.unit, most=most),
            tax_rate=offered.tax_rate,
            min_age=offered.min_age,
        )

    def _cost(self, price: int, quantity: int, tolerance: int = 0) -> int:
        return line_amount(price, quantity, self.terms.unit, tolerance)


def total_of(items: Iterable[Item]) -> int:
    return sum(item.amount for item in items)


def hold_for(items: Iterable[Item]) -> int:
    """What a card hold must cover: the most that the lines can cost once they are picked."""
    return sum(item.most for item in items)
