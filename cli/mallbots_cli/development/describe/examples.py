"""An example of any schema, assembled from its fields, so that no model needs one of its own."""

from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import yaml

Schema = Mapping[str, Any]

_BY_NAME = yaml.safe_load((files(__package__) / "examples.yaml").read_text(encoding="utf-8"))
_BY_TYPE = {"string": "text", "integer": 1, "number": 0.25, "boolean": True, "null": None}
_TIME = "2026-01-31T09:00:00Z"


def example_of(schema: Schema, schemas: Mapping[str, Schema], name: str = "") -> Any:
    """`schemas` are those that it may refer to. A field's `name` is `Model.field`."""
    if "examples" in schema:
        return schema["examples"][0]
    if "const" in schema:
        return schema["const"]
    if "$ref" in schema:
        return example_of(schemas[schema["$ref"].rpartition("/")[2]], schemas, name)
    if "enum" in schema:
        return schema["enum"][0]
    for known in (name, name.rpartition(".")[2]):
        if known in _BY_NAME:
            return _BY_NAME[known]
    match schema:
        case {"anyOf": [first, *_]}:
            return example_of(first, schemas, name)
        case {"type": "array", "items": item}:
            return [example_of(item, schemas, name)]
        case {"type": "object"}:
            return {
                field: example_of(member, schemas, f"{schema.get('title')}.{field}")
                for field, member in schema.get("properties", {}).items()
            }
        case {"format": "date-time"}:
            return _TIME
        case {"format": "date"}:
            return _TIME[:10]
        case _:
            return _BY_TYPE[schema.get("type", "string")]
