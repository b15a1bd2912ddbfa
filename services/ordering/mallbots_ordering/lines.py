"""A line of an order, and what it costs as it is picked and handed over."""

from dataclasses import dataclass, replace

from mallbots_chassis.mapping import map_to
from mallbots_mall.lines import PricedGoods, PricedLine, Substitute
from mallbots_mall.money import cost_of_part, line_amount


@dataclass(frozen=True)
class PickedSubstitute:
    """What a picker has brought in a line's place, at the price that its store asks."""

    product_id: str
    name: str
    price: int
    quantity: int
    tax_rate: int
    min_age: int | None


@dataclass(frozen=True)
class OrderLine(PricedLine):
    picked: int | None = None
    # It includes the substitute's amount.
    picked_amount: int | None = None
    substitute: Substitute | None = None
    # How many stayed at the counter, of its own product or of its substitute.
    taken_off: int = 0

    @staticmethod
    def unpicked(line: PricedLine) -> "OrderLine":
        return OrderLine(**vars(line))

    def pick(self, quantity: int, other: PickedSubstitute | None = None) -> "OrderLine":
        own = cost_of_part(self.unit_price, quantity, self.terms.unit, most=self.max_amount)
        substitute = self._price(other, quantity, self.max_amount - own) if other else None
        amount = own + (substitute.amount if substitute else 0)
        return replace(self, picked=quantity, picked_amount=amount, substitute=substitute)

    def take_off(self, gone: PricedGoods) -> "OrderLine":
        amount = (self.picked_amount or 0) - gone.amount
        line = replace(self, picked_amount=amount, taken_off=self.taken_off + gone.quantity)
        if gone.product_id == self.product_id or not (other := self.substitute):
            return replace(line, picked=(self.picked or 0) - gone.quantity)
        left = other.quantity - gone.quantity
        less = replace(other, quantity=left, amount=other.amount - gone.amount)
        return replace(line, substitute=less if left else None)

    def _price(self, other: PickedSubstitute, picked: int, most: int) -> Substitute:
        """Price a substitute at the lower of the two prices, for no more than was left to pick."""
        price, unit = min(other.price, self.unit_price), self.terms.unit
        whole_line = line_amount(price, self.quantity, unit, self.terms.tolerance)
        room = whole_line - line_amount(price, picked, unit)
        amount = cost_of_part(price, other.quantity, unit, most=max(0, min(room, most)))
        return map_to(Substitute, other, unit_price=price, amount=amount)
