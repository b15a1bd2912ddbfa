"""From a count that a person or a till made, to what is on hand.

`on_hand` is what is on the shelves and in pickers' trolleys. Goods leave it when their list is
completed, and then wait in a bag until they are paid for. A `shelf` count sees neither trolleys
nor bags, and a till's `unsold` includes both.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Literal

from mallbots_depot.domain import Line, ShoppingList, Status, Stock

Basis = Literal["shelf", "unsold"]


def corrections(lists: Iterable[ShoppingList], basis: Basis, as_of: datetime) -> Counter[str]:
    """By product, what to add to a count made at `as_of`. `lists` were not collected by then."""
    sums: Counter[str] = Counter()
    for shopping in lists:
        for line in shopping.lines:
            sums[line.product_id] += _correction(shopping, line, basis, as_of)
    return sums


def _correction(shopping: ShoppingList, line: Line, basis: Basis, as_of: datetime) -> int:
    picked_at = line.marked_at or shopping.completed_at
    had_left_the_shelf = picked_at <= as_of if picked_at else shopping.was_picked
    is_in_the_count = basis == "unsold" or not had_left_the_shelf
    if shopping.was_picked:
        on_sale_again = 0 if line.terms.perishable else line.taken_off
        return on_sale_again - (shopping.picked(line) or 0) if is_in_the_count else 0
    if not line.reserved:
        # It was ordered before the product was counted, so its pick will take nothing off.
        return -line.quantity if is_in_the_count else 0
    return 0 if is_in_the_count else line.marked or 0


def short_orders(lists: Iterable[ShoppingList], shelves: Mapping[str, Stock]) -> list[str]:
    """Those that will not be filled, if trolleys keep their goods and the oldest go first."""
    lacking = Counter({id_: stock.short for id_, stock in shelves.items()})
    short = []
    for shopping in sorted(lists, key=lambda each: (each.created_at, each.id), reverse=True):
        for line in shopping.lines if shopping.status is not Status.COMPLETED else ():
            if (units := min(lacking[line.product_id], line.reserved - (line.marked or 0))) > 0:
                lacking[line.product_id] -= units
                short.append(shopping.id)
    return list(dict.fromkeys(reversed(short)))
