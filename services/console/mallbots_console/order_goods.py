"""What has become of each line of an order: the goods that it came to, and those it did not."""

from collections.abc import Iterator
from typing import NamedTuple

from mallbots_mall.api.ordering import Item, Order
from mallbots_mall.api.payments import Invoice, InvoiceLine
from mallbots_mall.api.search import FoundItem, FoundOrder


class Goods(NamedTuple):
    name: str
    unit: str
    quantity: int
    amount: int
    returned: int = 0
    is_substitute: bool = False


class Line(NamedTuple):
    """Until it is picked, its goods are those that were ordered."""

    ordered: Item
    goods: list[Goods]
    taken_off: int


def lines_of(order: Order | FoundOrder, invoice: Invoice | None = None) -> list[Line]:
    """Only the invoice knows of returns and, until the hand-over, of what was taken off.

    Search has read it already.
    """
    if not (invoice and invoice.lines):
        return [_line(item, list(_as_ordered_or_picked(item))) for item in order.items]
    invoiced: dict[str, list[Goods]] = {}
    for line in invoice.lines:
        invoiced.setdefault(line.stands_in_for or line.line_id, []).append(_as_invoiced(line))
    return [_line(item, invoiced.get(item.line_id, [])) for item in order.items]


def _line(item: Item, goods: list[Goods]) -> Line:
    left = sum(each.quantity for each in goods)
    return Line(item, goods, taken_off=0 if item.picked is None else item.found - left)


def _as_ordered_or_picked(item: Item) -> Iterator[Goods]:
    if item.picked is None:
        yield Goods(item.name, item.unit, item.quantity, item.amount)
        return
    back = (item.returned, item.substitute_returned) if isinstance(item, FoundItem) else (0, 0)
    other = item.substitute
    if item.picked:
        amount = (item.picked_amount or 0) - (other.amount if other else 0)
        yield Goods(item.name, item.unit, item.picked, amount, back[0])
    if other:
        yield Goods(other.name, item.unit, other.quantity, other.amount, back[1], True)


def _as_invoiced(line: InvoiceLine) -> Goods:
    is_substitute = line.stands_in_for is not None
    return Goods(line.name, line.unit, line.quantity, line.amount, line.returned, is_substitute)
