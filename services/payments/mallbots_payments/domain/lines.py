"""An invoice's lines, and what a part of one is worth."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from mallbots_chassis.refusal import Invalid
from mallbots_mall.lines import PricedGoods
from mallbots_mall.money import cost_of_part
from mallbots_mall.sold_lines import PickedItem, SoldLine


@dataclass(frozen=True)
class InvoiceLine(SoldLine):
    """An order's line as it was picked. Its `line_id` is unique on its invoice."""

    min_age: int | None = None
    # For a substitute, the id of the order's line.
    stands_in_for: str | None = None

    @property
    def key(self) -> tuple[str, str]:
        """As ordering and depot name its goods: by the order's line and the product."""
        return self.stands_in_for or self.line_id, self.product_id

    def less(self, quantity: int) -> "InvoiceLine":
        left = self.quantity - quantity
        amount = cost_of_part(self.unit_price, left, self.unit, most=self.amount)
        return replace(self, quantity=left, amount=amount)


def lines_of(item: PickedItem) -> Iterator[InvoiceLine]:
    """A substitute is a line of its own. It has the id of the order's, if that is free."""
    if own := item.own_line(InvoiceLine, min_age=item.terms.min_age):
        yield own
    if other := item.substitute_line(InvoiceLine, stands_in_for=item.line_id):
        yield replace(other, line_id=f"{item.line_id}-substitute") if own else other


def take(
    lines: Sequence[InvoiceLine], wanted: Mapping[str, int], field: str
) -> tuple[tuple[InvoiceLine, ...], tuple[PricedGoods, ...]]:
    """What is left of the lines, and what was taken. `field` is the request's, for a refusal."""
    left, taken = {line.line_id: line for line in lines}, []
    for line_id, quantity in wanted.items():
        line = left.get(line_id)
        if line is None or quantity > line.quantity:
            has = line.quantity if line else 0
            raise Invalid((field, f"the invoice has {has} of {line_id} left, not {quantity}"))
        left[line_id] = line.less(quantity)
        taken.append(PricedGoods(*line.key, quantity, line.amount - left[line_id].amount))
    return tuple(line for line in left.values() if line.quantity), tuple(taken)


def added_up(goods: Iterable[PricedGoods]) -> tuple[PricedGoods, ...]:
    sums: dict[tuple[str, str], PricedGoods] = {}
    for each in goods:
        if had := sums.get(each.key):
            each = replace(
                had, quantity=had.quantity + each.quantity, amount=had.amount + each.amount
            )
        sums[each.key] = each
    return tuple(sums.values())


def without(lines: Iterable[InvoiceLine], gone: Iterable[PricedGoods]) -> tuple[InvoiceLine, ...]:
    """The lines less goods that were taken from them earlier, at the amounts given then."""
    taken = {each.key: each for each in added_up(gone)}
    return tuple(
        replace(line, quantity=line.quantity - part.quantity, amount=line.amount - part.amount)
        if (part := taken.get(line.key))
        else line
        for line in lines
    )
