"""The fields of a model and of a body, as paths such as `items.name`, to compare the two."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import get_args, get_origin, get_type_hints

from pydantic import BaseModel


def fields_of(annotation, path=""):
    """Every field at any depth, also those with a default. A mapping's keys are `*`."""
    if get_origin(annotation) in (dict, Mapping):
        return fields_of(get_args(annotation)[1], f"{path}*.")
    found = {field for each in get_args(annotation) for field in fields_of(each, path)}
    for name, inner in _own_fields(annotation).items():
        found |= {path + name} | fields_of(inner, f"{path}{name}.")
    return found


def as_read_by(annotation, example):
    """Just those parts of a sender's example that a reader's model has."""
    if isinstance(example, list):
        return [as_read_by(annotation, each) for each in example]
    if not isinstance(example, dict) or get_origin(annotation) is dict:
        return example
    if fields := _own_fields(annotation):
        return {n: as_read_by(fields[n], value) for n, value in example.items() if n in fields}
    return as_read_by(get_args(annotation)[0], example)


def _own_fields(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return {f.alias or name: f.annotation for name, f in annotation.model_fields.items()}
    return (
        get_type_hints(annotation)
        if isinstance(annotation, type) and is_dataclass(annotation)
        else {}
    )


def fields_in(body, path=""):
    """An empty list or a null holds none of its model's fields."""
    if isinstance(body, list):
        return {field for item in body for field in fields_in(item, path)}
    found = set()
    for name, value in body.items() if isinstance(body, dict) else ():
        found |= {path + name} | fields_in(value, f"{path}{name}.") | fields_in(value, f"{path}*.")
    return found


def uncovered(annotation, bodies):
    return fields_of(annotation) - fields_in(bodies)


def unread(model, body):
    """What `body` has and `model` ignores. Only a field that is a model has its inside checked."""
    read = fields_of(model)
    parents = {field.rpartition(".")[0] for field in read if not field.endswith("*")} | {""}
    return {field for field in fields_in(body) - read if field.rpartition(".")[0] in parents}
