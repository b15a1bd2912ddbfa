"""Building one model from another, where most fields have the same name in both."""

import dataclasses
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import BaseModel, TypeAdapter

T = TypeVar("T")


def map_to(target: type[T], source: object, /, **given: object) -> T:
    """A `target`, a dataclass or a Pydantic model, with its fields from `given` or else `source`.

    A field that neither has is an error even if it has a default. So a field that is added to one
    side cannot be dropped unnoticed on the way to the other. The values are validated.
    """
    names, adapter = _shape_of(cast(type, target))
    if unknown := given.keys() - names:
        raise TypeError(f"{target.__name__} has no field {min(unknown)}")
    values = {name: given[name] if name in given else getattr(source, name) for name in names}
    return cast(T, adapter.validate_python(values))


@cache
def _shape_of(target: Any) -> tuple[tuple[str, ...], TypeAdapter[Any]]:
    if issubclass(target, BaseModel):
        return tuple(target.model_fields), TypeAdapter(target)
    return tuple(field.name for field in dataclasses.fields(target)), TypeAdapter(target)
