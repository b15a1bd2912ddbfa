"""How the chassis calls a service's functions, and which functions it refuses to take.

Routes, handlers and timers ask for what they need by annotating a parameter with its class.
"""

import inspect
from collections.abc import Callable, Collection, Iterable
from functools import partial
from types import AsyncGeneratorType, CoroutineType, GeneratorType
from typing import Any, TypeVar, get_type_hints

T = TypeVar("T")

_REMEDY = (
    "The chassis calls plain functions on its own threads, so its body would never run. Write it "
    "with `def` and `return`. To use async code inside it, call `asyncio.run`."
)


class WiringError(TypeError):
    """A mistake in how a service is put together. Its text names the remedy."""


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


def checked_needs(
    function: Callable[..., Any], *leading: str, locked: Collection[str] = ()
) -> dict[str, type]:
    """`needs`, for a function that is plain and has no parameter that would be left unfilled.

    `leading` describes each argument that is passed by position, such as "the message".
    """
    must_be_plain(function)
    needed = needs(function)
    try:
        inspect.signature(function).bind(*leading, **dict.fromkeys([*needed, *locked]))
    except TypeError as error:
        given = ", then ".join([*leading, "whatever it annotates with a Provided class"])
        raise WiringError(
            f"{name_of(function)} cannot be called: {error}. It is given {given}, such as "
            "Transaction or Settings. A handler may also take Annotated[State, Lock(...)]."
        ) from None
    return needed


def must_be_plain(function: Callable[..., Any]) -> None:
    """Refuse an `async def` or a generator, also behind a decorator or `partial`."""
    for layer in _layers_of(function):
        if inspect.iscoroutinefunction(layer) or inspect.isasyncgenfunction(layer):
            raise WiringError(f"{name_of(function)} is an `async def`. {_REMEDY}")
        if inspect.isgeneratorfunction(layer):
            raise WiringError(f"{name_of(function)} is a generator. {_REMEDY}")


def must_have_run(function: Callable[..., Any], result: T) -> T:
    """Returns `result`, unless it shows a wrapper that hid from `must_be_plain` what it wraps."""
    if isinstance(result, CoroutineType | GeneratorType | AsyncGeneratorType):
        if isinstance(result, CoroutineType):
            result.close()
        kind = type(result).__name__
        raise WiringError(
            f"{name_of(function)} returned the {kind} {result.__qualname__}. {_REMEDY}"
        )
    return result


def name_of(function: Callable[..., Any]) -> str:
    """With its module, so that an error says where to look."""
    named = next(layer for layer in _layers_of(function) if hasattr(layer, "__qualname__"))
    return f"{getattr(named, '__module__', 'builtins')}.{named.__qualname__}"


def _layers_of(function: Any) -> list[Any]:
    """The callable, and each that it is known to call in turn."""
    if isinstance(function, partial):
        return [function, *_layers_of(function.func)]
    if hasattr(function, "__wrapped__"):
        return [function, *_layers_of(function.__wrapped__)]
    return [function, type(function).__call__]
