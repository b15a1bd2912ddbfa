"""Amounts by store and tax rate, and the tax and commission in them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from mallbots_mall.apportioning import share
from mallbots_mall.money import WHOLE, half_up

# Gross amounts, by store and tax rate.
Gross = Counter[tuple[str, int]]


@dataclass(frozen=True)
class Part:
    """An entry of a `Gross`, as it is stored."""

    store_id: str
    tax_rate: int
    gross: int


def gross_of(parts: Iterable[Part]) -> Gross:
    gross = Gross()
    for part in parts:
        gross[part.store_id, part.tax_rate] += part.gross
    return gross


def parts_of(gross: Gross) -> tuple[Part, ...]:
    return tuple(Part(*key, amount) for key, amount in sorted(gross.items()) if amount)


def by_store(gross: Gross) -> Counter[str]:
    sums: Counter[str] = Counter()
    for (store_id, _), amount in gross.items():
        sums[store_id] += amount
    return sums


def tax_in(gross: int, rate: int) -> int:
    return half_up(gross * rate, WHOLE + rate)


def commission_on(gross: int, rate: int) -> int:
    return half_up(gross * rate, WHOLE)


def share_among_stores(amount: int, returned: Gross, borne_by: str | None, kept: Gross) -> Gross:
    """What the stores bear of a refund whose event has no shares. The mall bears the rest.

    Such an event is of an invoice that has no lines, or is from release 0.2.0 or earlier. A restore
    books those again, and must come to the figures of the credit notes that were issued then.
    """

    def of(stores: Iterable[str]) -> Gross:
        return Gross({key: gross for key, gross in kept.items() if key[0] in set(stores)})

    if borne_by:
        kept = of([borne_by])
    shares = returned & kept
    for bearers in of(by_store(returned).keys()), kept:
        shares += share(amount - shares.total(), bearers - shares)
    return shares
