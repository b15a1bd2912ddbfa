"""What the model knows of a store, a product, a customer and an order, with its own arithmetic."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor

from tests.simulation.physical.moments import Moment
from tests.simulation.physical.units import Place, Units
from tests.support.labels import label

MINIMUM_CHARGE = 50
OFF = "rejected", "cancelled"


def half_up(amount):
    return floor(amount + Fraction(1, 2))


class Changing:
    """A value that people change, with the true time of each change."""

    def __init__(self, first):
        self.changes = [(0, first)]

    def set(self, value, now):
        self.changes.append((now, value))

    def between(self, start, end):
        """Every value that it had in that time."""
        at_the_start = [value for at, value in self.changes if at <= start][-1]
        return {at_the_start} | {value for at, value in self.changes if start < at <= end}


@dataclass(eq=False)
class Store:
    id: str
    name: str
    owner: str
    commission_rate: Changing
    payout_account: Changing


@dataclass(eq=False)
class Product:
    """A store's SKU. Each time that it is added it gets another id, and keeps its units."""

    store: Store
    name: str
    prices: set
    units: Units
    unit: str = "each"
    tax_rate: int = 0
    min_age: int | None = None
    perishable: bool = False
    # On its store's scale.
    item_number: int = 0
    ids: list = field(default_factory=list)
    is_listed: bool = False

    @property
    def id(self):
        return self.ids[-1]

    @property
    def is_weighed(self):
        return self.unit == "kg"

    @property
    def portion(self):
        return 100 if self.is_weighed else 1

    def barcode(self, grams=0):
        return label(self.item_number, grams) if self.is_weighed else self.name

    def cost(self, price, quantity):
        return half_up(Fraction(price * quantity, 1000 if self.is_weighed else 1))

    def most(self, price, quantity):
        return self.cost(price, quantity * (Fraction(11, 10) if self.is_weighed else 1))


@dataclass(eq=False)
class Packed:
    """Some of one product in an order's bag. `line` is the id of the product that was ordered."""

    line: str
    product_id: str
    product: Product
    price: int
    quantity: int
    amount: int
    # Taken off at the counter, and how much of that depot has had carried away.
    taken_off: int = 0
    put_back: int = 0
    # What the customer has come back with, how much of it is to be sold again, and how much is.
    brought_back: int = 0
    to_restock: int = 0
    restocked: int = 0

    @property
    def left(self):
        return self.quantity - self.taken_off

    @property
    def value(self):
        return self.cost_of(self.left)

    def cost_of(self, quantity):
        return min(self.amount, self.product.cost(self.price, quantity))


@dataclass(eq=False)
class Refund:
    """Each of these is by `Packed`: what the customer gets, the store loses, and comes back."""

    paid: Counter
    kept: Counter
    goods: Counter
    has_its_goods: bool = False
    has_failed: bool = False


@dataclass(eq=False)
class Wish:
    """An order that a customer has asked for, and that has not appeared yet."""

    quantities: Counter
    asked_at: float


@dataclass(eq=False)
class Customer:
    id: str
    name: str
    is_reachable: bool = False
    # Whether anyone but the mall has changed one of their payments.
    is_meddled_with: bool = False
    holds: list = field(default_factory=list)
    wishes: list = field(default_factory=list)
    orders: list = field(default_factory=list)


@dataclass(eq=False)
class Order:
    """A line is known by the id of its product."""

    id: str
    customer: Customer
    code: str
    products: dict
    prices: dict
    quantities: Counter
    holds: list
    asked_at: float
    placed_at: float
    slot_id: str | None
    allows_substitutes: bool
    history: list = field(default_factory=list)
    reason: str | None = None
    mails: dict = field(default_factory=dict)
    is_told_cancelled: bool = False

    # At the depot.
    is_reserved: bool = False
    is_list_cancelled: bool = False
    # Each line and product that has had a corner of its trolley.
    corners: list = field(default_factory=list)
    # By line: what is marked, the move of what was not found, and the id and amount that stand in.
    marks: dict = field(default_factory=dict)
    write_offs: dict = field(default_factory=dict)
    substitutes: dict = field(default_factory=dict)
    # The lines whose mark is only a scan so far, each with the time of that scan.
    scanned_at: dict = field(default_factory=dict)
    # What pickers named as missing, and whether one of them was told that the list is done.
    reports: list = field(default_factory=list)
    is_reported: bool = False
    # Once the list is done.
    found: Counter | None = None
    packed: list = field(default_factory=list)

    # At the counter: the quantities that clerks have asked to take off.
    removals: list = field(default_factory=list)
    # For each clerk who is waiting for Charge, the amount on their screen, if they said it.
    screens: list = field(default_factory=list)
    is_age_checked: bool = False
    is_asked_to_pay: bool = False
    may_be_waived: bool = False
    waived: int = 0
    departure: Moment | None = None
    # What clerks were told has been refunded, and each refund that payments has made, by its id.
    refunded: int = 0
    refunds: dict = field(default_factory=dict)

    @property
    def status(self):
        return self.history[-1] if self.history else None

    @property
    def is_being_picked(self):
        return self.is_reserved and self.found is None and not self.is_list_cancelled

    @property
    def is_handed_over(self):
        return self.departure is not None

    @property
    def value(self):
        return sum(each.value for each in self.packed)

    @property
    def picked_value(self):
        return sum(each.amount for each in self.packed)

    @property
    def hold_amount(self):
        lines = self.quantities.items()
        return sum(self.products[line].most(self.prices[line], n) for line, n in lines)

    def corner(self, kind, line, product):
        if (line, product) not in self.corners:
            self.corners.append((line, product))
        return Place(kind, self.id, line)

    def packed_as(self, product_id, line=None):
        """An invoice names goods by their own product and by the line that they fill."""
        line = line or product_id
        [packed] = [x for x in self.packed if (x.line, x.product_id) == (line, product_id)]
        return packed
