"""The choices that a product's page offers among its variants, such as size and colour."""

from collections.abc import Sequence
from dataclasses import dataclass

from mallbots_mall.api.stores import Product


@dataclass(frozen=True)
class Choice:
    value: str
    variant: Product
    is_chosen: bool


def choices_for(shown: Product, variants: Sequence[Product]) -> dict[str, list[Choice]]:
    """For each option, its values, each leading to the variant that changes the least else."""
    if len(variants) < 2:
        return {}
    same_options = all(each.options.keys() == shown.options.keys() for each in variants)
    distinct = {frozenset(each.options.items()) for each in variants}
    if not same_options or len(distinct) < len(variants):
        return {"Choice": [Choice(each.name, each, each.id == shown.id) for each in variants]}

    def nearest(name: str, value: str) -> Choice:
        having = (each for each in variants if each.options[name] == value)
        best = max(having, key=lambda each: len(each.options.items() & shown.options.items()))
        return Choice(value, best, value == shown.options[name])

    return {
        name: [nearest(name, value) for value in dict.fromkeys(v.options[name] for v in variants)]
        for name in shown.options
    }
