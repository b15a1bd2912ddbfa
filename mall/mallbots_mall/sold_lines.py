"""What a picked line of an order sells: its own product, a substitute, or some of each.

Payments invoices these lines and the ledger books them, so both must split an order alike.
"""

from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, model_validator

from mallbots_chassis.mapping import map_to
from mallbots_mall.lines import PricedGoods, Substitute, with_id_and_amounts


@dataclass(frozen=True)
class SoldLine(PricedGoods):
    """A substitute has the id of its order's line, and a product of its own."""

    store_id: str
    name: str
    unit: str
    unit_price: int
    tax_rate: int


L = TypeVar("L", bound=SoldLine)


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

    def own_line(self, kind: type[L], **more: Any) -> L | None:
        """A line of the class `kind`. `more` has the fields that it adds to `SoldLine`."""
        if not self.picked:
            return None
        return kind(
            line_id=self.line_id,
            product_id=self.product_id,
            quantity=self.picked,
            amount=self.picked_amount - (self.substitute.amount if self.substitute else 0),
            store_id=self.store_id,
            name=self.name,
            unit=self.terms.unit,
            unit_price=self.unit_price,
            tax_rate=self.terms.tax_rate,
            **more,
        )

    def substitute_line(self, kind: type[L], **more: Any) -> L | None:
        if self.substitute is None:
            return None
        shared = {"line_id": self.line_id, "store_id": self.store_id, "unit": self.terms.unit}
        return map_to(kind, self.substitute, **shared, **more)
