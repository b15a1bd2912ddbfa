"""Dividing an amount so that the shares add up to the penny."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any, TypeVar

K = TypeVar("K", bound=tuple[Any, ...])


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


def share(amount: int, weights: Mapping[K, int]) -> Counter[K]:
    """Divide it by the first part of the keys, each of those shares by the second, and so on.

    With keys of (store, tax rate), a store's share therefore does not depend on how many rates it
    has. The shares come to less than `amount` only if the weights do.
    """
    return +Counter(_share_from(0, amount, +Counter(weights)))


def _share_from(depth: int, amount: int, weights: Mapping[K, int]) -> dict[K, int]:
    if len(weights) == 1:
        return largest_remainder(amount, weights)
    groups: defaultdict[tuple[Any, ...], dict[K, int]] = defaultdict(dict)
    for key, weight in weights.items():
        groups[key[: depth + 1]][key] = weight
    totals = {prefix: sum(group.values()) for prefix, group in groups.items()}
    shares: dict[K, int] = {}
    for prefix, part in largest_remainder(amount, totals).items():
        shares |= _share_from(depth + 1, part, groups[prefix])
    return shares
