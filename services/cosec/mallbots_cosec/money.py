"""What the sagas of returns and payouts know."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Goods:
    line_id: str
    product_id: str
    quantity: int


@dataclass(frozen=True)
class Return:
    """Its id is its refund's. `restocked` is empty if the goods are written off."""

    id: str
    order_id: str
    restocked: tuple[Goods, ...]


@dataclass(frozen=True)
class Payout:
    id: str
    store_id: str
    account: str
    amount: int
    currency: str
    # From payments' reply.
    transfer_id: str = ""
