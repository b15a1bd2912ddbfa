"""Routes, handlers and timers ask for what they need by annotating a parameter with its class."""

from collections.abc import Callable, Iterable
from typing import Any, get_type_hints


class Provided:
    """Marks a class whose instance is handed to any function that names it."""


Wiring = dict[type, Any]


def wire(instances: Iterable[Provided]) -> Wiring:
    return {cls: instance for instance in instances for cls in type(instance).__mro__}


def needs(function: Callable[..., Any]) -> dict[str, type]:
    """The parameters of `function` that the chassis fills."""
    return {
        name: hint
        for name, hint in get_type_hints(function).items()
        if name != "return" and isinstance(hint, type) and issubclass(hint, Provided)
    }


def supply(needed: dict[str, type], wiring: Wiring, *current: Provided) -> dict[str, Any]:
    """Arguments for `needed`. `current` holds what lasts for this call only: its transaction."""
    available = wiring | {type(instance): instance for instance in current}
    return {name: available[cls] for name, cls in needed.items()}
