"""Merging the services' OpenAPI documents into one."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from mallbots_chassis.http.schema_titles import tell_apart

Document = dict[str, Any]
SCHEMAS = "#/components/schemas/"


def merge(documents: Mapping[str, Document], info: Mapping[str, str]) -> Document:
    """Merge documents, given by service. Schemas that differ under one name get a prefix each."""
    clashing = _clashing_schemas(documents)
    paths: Document = defaultdict(dict)
    components: Document = defaultdict(dict)
    tags: Document = {}
    for service, original in documents.items():
        document = _renamed(original, service, clashing)
        for path, operations in document.get("paths", {}).items():
            # The rest, such as the health probes, cannot be reached through the ingress.
            if path.startswith("/api/"):
                for method, operation in operations.items():
                    paths[path][method] = _owned_by(service, operation)
        for section, entries in document.get("components", {}).items():
            components[section].update(entries)
        tags |= {tag["name"]: tag for tag in document.get("tags", [])}
    tell_apart(components.get("schemas", {}))
    return {
        "openapi": "3.1.0",
        "info": dict(info),
        "tags": list(tags.values()),
        "paths": dict(paths),
        "components": dict(components),
    }


def _owned_by(service: str, operation: Document) -> Document:
    owned = {"tags": [service], **operation}
    # Every service has the same operator routes, and an id must be unique in a document.
    if id_ := operation.get("operationId"):
        owned["operationId"] = f"{service}_{id_.removeprefix(f'{service}_')}"
    return owned


def _clashing_schemas(documents: Mapping[str, Document]) -> set[str]:
    """Two schemas that read the same still differ if they refer to one that clashes."""
    clashing: set[str] = set()
    while True:
        first: Document = {}
        found = set()
        for service, document in documents.items():
            for name, schema in _schemas(_renamed(document, service, clashing)).items():
                if first.setdefault(name, schema) != schema:
                    found.add(name)
        if found <= clashing:
            return clashing
        clashing |= found


def _renamed(document: Document, service: str, names: set[str]) -> Document:
    new_names = {name: f"{service}.{name}" for name in names}
    references = {SCHEMAS + old: SCHEMAS + new for old, new in new_names.items()}

    def rewrite(node: Any) -> Any:
        match node:
            case dict():
                return {key: rewrite(value) for key, value in node.items()}
            case list():
                return [rewrite(value) for value in node]
            case str():  # Not only under $ref: a discriminator's mapping holds references too.
                return references.get(node, node)
            case _:
                return node

    renamed: Document = rewrite(document)
    schemas = {new_names.get(name, name): schema for name, schema in _schemas(renamed).items()}
    renamed.setdefault("components", {})["schemas"] = schemas
    return renamed


def _schemas(document: Document) -> Document:
    return dict(document.get("components", {}).get("schemas", {}))
