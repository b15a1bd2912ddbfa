"""Goods that have a price are not given away, so an order of any must be large enough to charge."""

from collections.abc import Sequence
from typing import Protocol

from mallbots_chassis.refusal import Refusal


class OrderTooSmall(Refusal):
    """The total is `lacking` below `least_order`, or the line of `product_id` costs nothing."""

    code = "order_too_small"
    status = 422


class PricedLine(Protocol):
    @property
    def product_id(self) -> str: ...
    @property
    def unit_price(self) -> int: ...
    @property
    def amount(self) -> int: ...


def is_too_little(line: PricedLine) -> bool:
    """Its goods have a price, and their weight is so small that the line's amount rounds to 0."""
    return line.unit_price > 0 and line.amount == 0


def amount_lacking(lines: Sequence[PricedLine], least_order: int) -> int:
    """How much more the lines must cost. An order of free goods alone lacks nothing."""
    if not any(line.unit_price for line in lines):
        return 0
    return max(0, least_order - sum(line.amount for line in lines))


def must_be_large_enough(lines: Sequence[PricedLine], least_order: int) -> None:
    lacking = amount_lacking(lines, least_order)
    if lacking:
        detail = f"The total is {least_order - lacking}, and the least order is {least_order}."
        raise OrderTooSmall(detail, least_order=least_order, lacking=lacking)
    for line in filter(is_too_little, lines):
        detail = f"So little of product {line.product_id} would cost nothing. Order more of it."
        raise OrderTooSmall(detail, least_order=least_order, lacking=0, product_id=line.product_id)
