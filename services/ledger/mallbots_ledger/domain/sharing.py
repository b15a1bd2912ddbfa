"""Dividing an amount among stores and tax rates, so that the shares add up to the penny."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from mallbots_chassis.money import WHOLE, half_up

K = TypeVar("K", str, int)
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


def largest_remainder(amount: int, weights: Mapping[K, int]) -> dict[K, int]:
    """In proportion, and never more than a weight. Of equal remainders, the lower key's wins."""
    total = sum(weights.values())
    if amount >= total:
        return dict(weights)
    shares = {key: amount * weight // total for key, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda key: (-(amount * weights[key] % total), key))
    for key in by_remainder[: amount - sum(shares.values())]:
        shares[key] += 1
    return shares


def share(amount: int, kept: Gross) -> Gross:
    """Among the stores, and then among each one's rates. It is no more than they keep."""
    shares = Gross()
    for store_id, part in largest_remainder(amount, by_store(kept)).items():
        rates = {rate: gross for (store, rate), gross in kept.items() if store == store_id}
        for rate, gross in largest_remainder(part, rates).items():
            shares[store_id, rate] = gross
    return +shares


def share_refund(amount: int, returned: Gross, borne_by: str | None, kept: Gross) -> Gross:
    """What the stores bear of a refund. The mall bears the rest.

    An earlier plain refund may have left a returned line's rate with less than the line is worth.
    The rest then falls on that store's other rates, and after those on the other stores.
    """

    def of(stores: Iterable[str]) -> Gross:
        return Gross({key: gross for key, gross in kept.items() if key[0] in set(stores)})

    if borne_by:
        kept = of([borne_by])
    shares = returned & kept
    for bearers in of(by_store(returned).keys()), kept:
        shares += share(amount - shares.total(), bearers - shares)
    return shares
