"""Whose money a refund is.

Each line of a paid invoice has two figures: what the customer has still paid for it, and what its
store still keeps for it. Both begin at the line's amount. A refund is shared among the lines once,
when it is made, and its shares lower those figures. Where the two differ, the mall has borne or
gained the difference.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from mallbots_mall.apportioning import share
from mallbots_mall.lines import PricedGoods
from mallbots_mall.money import half_up
from mallbots_payments.domain.lines import InvoiceLine, without

# The `borne_by` of a refund that costs no store anything.
THE_MALL = "mall"

# An amount is shared among stores, then among each one's tax rates, and then among their lines.
_Key = tuple[str, int, str, str]


@dataclass(frozen=True)
class Share:
    """By how much a refund lowers one line's two figures."""

    line_id: str
    product_id: str
    paid: int
    kept: int


@dataclass(frozen=True)
class LineBalance:
    """`goods` is the part of the line that the customer has not brought back."""

    goods: InvoiceLine
    paid: int
    kept: int

    @property
    def key(self) -> _Key:
        return self.goods.store_id, self.goods.tax_rate, *self.goods.key

    @property
    def due_back(self) -> int:
        """What is still paid for goods that have come back, as when a bank undid their refund."""
        return max(0, min(self.paid, self.kept) - self.goods.amount)


def balances_of(
    lines: Sequence[InvoiceLine],
    waived: int,
    returned: Iterable[PricedGoods],
    shares: Iterable[Share],
) -> list[LineBalance]:
    """A waived amount was never paid, and the stores keep theirs at the mall's cost."""
    untouched = [LineBalance(line, paid=line.amount, kept=line.amount) for line in lines]
    paid: Counter[tuple[str, str]] = Counter({line.key: line.amount for line in lines})
    kept = paid.copy()
    for each in (*share_amount(untouched, waived, THE_MALL), *shares):
        paid[each.line_id, each.product_id] -= each.paid
        kept[each.line_id, each.product_id] -= each.kept
    return [
        LineBalance(goods, paid=max(0, paid[goods.key]), kept=max(0, kept[goods.key]))
        for goods in without(lines, returned)
    ]


def share_amount(
    balances: Sequence[LineBalance], amount: int, borne_by: str | None
) -> tuple[Share, ...]:
    """A plain refund. The mall bears whatever is more than its bearers keep."""
    paid = Counter({line.key: line.paid for line in balances})
    bearers = [line for line in balances if borne_by in (None, line.goods.store_id)]
    from_kept = share(amount, {line.key: line.due_back for line in bearers})
    kept = Counter({line.key: line.kept for line in bearers})
    from_kept += share(amount - from_kept.total(), kept - from_kept)
    # The customer is repaid for the lines that bear it, as far as those are still paid for.
    from_paid = from_kept & paid
    for lines in bearers, balances:
        left = {line.key: line.paid - from_paid[line.key] for line in lines}
        from_paid += share(amount - from_paid.total(), left)
    return _as_shares(balances, from_paid, from_kept)


def share_return(
    balances: Sequence[LineBalance], goods: Iterable[PricedGoods], borne_by: str | None
) -> tuple[Share, ...]:
    """A part of a line takes that part of both its figures, and the last part all that is left."""
    by_key = {line.goods.key: line for line in balances}
    from_paid: dict[_Key, int] = {}
    from_kept: dict[_Key, int] = {}
    for part in goods:
        line = by_key[part.key]
        from_paid[line.key] = _part_of(line.paid, part, line.goods)
        from_kept[line.key] = 0 if borne_by == THE_MALL else _part_of(line.kept, part, line.goods)
    return _as_shares(balances, from_paid, from_kept)


def _part_of(figure: int, part: PricedGoods, whole: InvoiceLine) -> int:
    if part.quantity == whole.quantity:
        return figure
    return half_up(figure * part.amount, whole.amount) if part.amount else 0


def _as_shares(
    balances: Sequence[LineBalance], paid: Mapping[_Key, int], kept: Mapping[_Key, int]
) -> tuple[Share, ...]:
    shares = (
        Share(*line.goods.key, paid=paid.get(line.key, 0), kept=kept.get(line.key, 0))
        for line in balances
    )
    return tuple(each for each in shares if each.paid or each.kept)
