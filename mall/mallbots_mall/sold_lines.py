"""What a picked line of an order sells: its own product, a substitute, or some of each.

Payments invoices these lines and the ledger books them, so both must split an order alike.
"""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, model_validator

from mallbots_mall.lines import PricedGoods, Substitute, with_id_and_amounts


@dataclass(frozen=True)
class SoldLine(PricedGoods):
    """A substitute has the id of its order's line, and a product of its own."""

    store_id: str
    name: str
    unit: str
    unit_price: int
    tax_rate: int


class PickedTerms(BaseModel):
    unit: str = "each"
    tax_rate: int = 0
    min_age: int | None = None


class PickedItem(BaseModel):
    """A line of a ready or completed order's event. `picked_amount` includes its substitute."""

    line_id: str
    product_id: str
    store_id: str
    name: str
    unit_price: int
    picked: int
    picked_amount: int
    terms: PickedTerms = PickedTerms()
    substitute: Substitute | None = None

    @model_validator(mode="before")
    @classmethod
    def _bring_up_to_date(cls, line: Any) -> Any:
        return with_id_and_amounts(line)

    def own_line(self) -> SoldLine | None:
        amount = self.picked_amount - (self.substitute.amount if self.substitute else 0)
        return self._line(self, self.picked, amount, self.terms.tax_rate) if self.picked else None

    def substitute_line(self) -> SoldLine | None:
        other = self.substitute
        return self._line(other, other.quantity, other.amount, other.tax_rate) if other else None

    def _line(
        self, product: "PickedItem | Substitute", quantity: int, amount: int, tax_rate: int
    ) -> SoldLine:
        return SoldLine(
            line_id=self.line_id,
            product_id=product.product_id,
            quantity=quantity,
            amount=amount,
            store_id=self.store_id,
            name=product.name,
            unit=self.terms.unit,
            unit_price=product.unit_price,
            tax_rate=tax_rate,
        )
