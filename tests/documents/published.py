"""The documents as they are committed."""

from pathlib import Path

import yaml

FOLDER = Path(__file__).parents[2] / "contracts"


def published(name):
    return yaml.load((FOLDER / f"{name}.yaml").read_text(encoding="utf-8"), yaml.CSafeLoader)


def operations_of(openapi):
    return {
        f"{method.upper()} {path}": operation
        for path, operations in openapi["paths"].items()
        for method, operation in operations.items()
    }
