"""A service's Python package: `app.py` has its `create_app`, and `migrations/` its scripts."""

import sys
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

from mallbots_chassis.failure import Failure


def must_have_an_app(service: str, package: str) -> str:
    with suppress(ImportError):
        if find_spec(f"{package}.app"):
            return package
    raise Failure(f"cannot import {package}.app, which should hold the create_app of {service}")


def declared_in(package: str) -> list[Any]:
    """The module-level values of the package's modules that are loaded."""
    loaded = sys.modules.copy()
    modules = [loaded[name] for name in loaded if f"{name}.".startswith(f"{package}.")]
    return [value for module in modules for value in vars(module).values()]
