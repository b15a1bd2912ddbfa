"""An invoice's lines, and what a part of one is worth."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from mallbots_chassis.refusal import Invalid
from mallbots_mall.money import cost_of_part


@dataclass(frozen=True)
class Goods:
    """Some of a line, named as ordering and depot know it: by the order's line and the product."""

    line_id: str
    product_id: str
    quantity: int
    amount: int


@dataclass(frozen=True)
class InvoiceLine:
    """An order's line as it was picked. Ordering has priced it."""

    line_id: str
    product_id: str
    store_id: str
    name: str
    unit_price: int
    quantity: int
    amount: int
    unit: str = "each"
    tax_rate: int = 0
    min_age: int | None = None
    # For a substitute, the id of the order's line.
    stands_in_for: str | None = None

    @property
    def key(self) -> tuple[str, str]:
        return self.stands_in_for or self.line_id, self.product_id

    def less(self, quantity: int) -> "InvoiceLine":
        left = self.quantity - quantity
        amount = cost_of_part(self.unit_price, left, self.unit, most=self.amount)
        return replace(self, quantity=left, amount=amount)


def take(
    lines: Sequence[InvoiceLine], wanted: Mapping[str, int], field: str
) -> tuple[tuple[InvoiceLine, ...], tuple[Goods, ...]]:
    """What is left of the lines, and what was taken. `field` is the request's, for a refusal."""
    left, taken = {line.line_id: line for line in lines}, []
    for line_id, quantity in wanted.items():
        line = left.get(line_id)
        if line is None or quantity > line.quantity:
            has = line.quantity if line else 0
            raise Invalid((field, f"the invoice has {has} of {line_id} left, not {quantity}"))
        left[line_id] = line.less(quantity)
        taken.append(Goods(*line.key, quantity, line.amount - left[line_id].amount))
    return tuple(line for line in left.values() if line.quantity), tuple(taken)


def added_up(goods: Iterable[Goods]) -> tuple[Goods, ...]:
    sums: dict[tuple[str, str], Goods] = {}
    for each in goods:
        key = each.line_id, each.product_id
        had = sums.get(key) or Goods(*key, 0, 0)
        sums[key] = Goods(*key, had.quantity + each.quantity, had.amount + each.amount)
    return tuple(sums.values())


def without(lines: Iterable[InvoiceLine], gone: Iterable[Goods]) -> tuple[InvoiceLine, ...]:
    """The lines less goods that were taken from them earlier, at the amounts given then."""
    taken = {(each.line_id, each.product_id): each for each in added_up(gone)}
    return tuple(
        replace(line, quantity=line.quantity - part.quantity, amount=line.amount - part.amount)
        if (part := taken.get(line.key))
        else line
        for line in lines
    )
