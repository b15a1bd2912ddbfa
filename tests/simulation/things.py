"""What the model knows of a product, a customer and an order, with arithmetic of its own."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor


@dataclass(eq=False)
class Product:
    id: str
    store: str
    name: str
    prices: set
    # What has come into the count. None if it is not counted.
    received: int | None
    # Deliveries whose answer has not come, so that they may be counted already.
    expected: int = 0
    # By how much counts have fallen below what was reserved, in all.
    shortfalls: int = 0
    unit: str = "each"
    tax_rate: int = 0
    min_age: int | None = None
    perishable: bool = False
    # By how much pieces have weighed more than was ordered, in all.
    overweight: int = 0

    @property
    def portion(self):
        return 100 if self.unit == "kg" else 1

    def cost(self, price, quantity):
        return floor(Fraction(price * quantity, 1000 if self.unit == "kg" else 1) + Fraction(1, 2))

    def most(self, price, quantity):
        return self.cost(price, quantity * (Fraction(11, 10) if self.unit == "kg" else 1))


@dataclass(eq=False)
class Packed:
    """Some of one product in an order's bag. `line` is the product that was ordered."""

    line: str
    product: Product
    price: int
    quantity: int
    amount: int
    taken_off: int = 0
    returned: int = 0

    @property
    def left(self):
        return self.quantity - self.taken_off

    @property
    def value(self):
        return min(self.amount, self.product.cost(self.price, self.left))


@dataclass(eq=False)
class Customer:
    id: str
    name: str
    is_reachable: bool = False
    # Whether anyone but the mall has changed one of their payments.
    is_meddled_with: bool = False
    holds: list = field(default_factory=list)
    # The quantities of each order that they asked for and that has not appeared yet.
    wishes: list = field(default_factory=list)
    orders: list = field(default_factory=list)


@dataclass(eq=False)
class Order:
    id: str
    customer: Customer
    code: str
    prices: dict
    quantities: Counter
    holds: list
    history: list = field(default_factory=list)
    reason: str | None = None
    slot_id: str | None = None
    allows_substitutes: bool = False
    # What pickers named as missing, and whether one of them was told that the list is done.
    reports: list = field(default_factory=list)
    is_reported: bool = False
    # By line: what is marked as in the trolley, and the product and quantity that stand in.
    marks: dict = field(default_factory=dict)
    substitutes: dict = field(default_factory=dict)
    # Once the list is done.
    found: Counter | None = None
    packed: list = field(default_factory=list)
    # The quantities that clerks have asked to take off.
    removals: list = field(default_factory=list)
    is_age_checked: bool = False
    is_list_cancelled: bool = False
    is_asked_to_pay: bool = False
    may_be_waived: bool = False
    is_handed_over: bool = False
    is_told_cancelled: bool = False
    refunded: int = 0
    mails: dict = field(default_factory=dict)

    @property
    def value(self):
        return sum(each.value for each in self.packed)

    @property
    def picked_value(self):
        return sum(each.amount for each in self.packed)

    @property
    def in_the_trolley(self):
        return sum(
            (Counter(dict([each])) for each in self.substitutes.values()), Counter(self.marks)
        )

    def packed_of(self, product):
        return [each for each in self.packed if each.product is product]

    def needs(self, product):
        """The least of it that the order has of the count."""
        if self.found is not None:
            own = sum(e.left for e in self.packed_of(product)) - self.found[product.id]
            return own + min(self.found[product.id], self.quantities[product.id])
        others = sum(n for id_, n in self.substitutes.values() if id_ == product.id)
        return self.quantities[product.id] + others

    @property
    def status(self):
        return self.history[-1] if self.history else None
