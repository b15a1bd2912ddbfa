"""A line, a share of a refund and a customer. All else is stored as its event in `messages.py`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Substitute:
    product_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int


@dataclass(frozen=True)
class Terms:
    unit: str = "each"
    note: str | None = None


@dataclass(frozen=True)
class Line:
    """What search reads of an order's line, and stores as it is."""

    line_id: str
    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int
    picked: int | None
    picked_amount: int | None
    terms: Terms = Terms()
    substitute: Substitute | None = None


@dataclass(frozen=True)
class Share:
    """By how much a refund lowers what the customer has paid for a line, and its store has kept."""

    line_id: str
    paid: int
    kept: int


@dataclass(frozen=True)
class Customer:
    id: str
    name: str | None
    folded_name: str
    version: int
